Require Import Puzzle.
(** * A checker for refutations, and the proof that it is sound

    A refutation gives the values that each cell may hold, and totals of weights that no move raises
    or that no move changes. Nothing here need be trusted: see [refutes_sound], at the end. *)
From Coq Require Import Bool Lia List Mergesort Orders Permutation ZArith.
Import ListNotations.
Open Scope Z_scope.

(** ** Lists *)
Lemma member_In x set : member x set = true <-> In x set.
Proof.
  unfold member. rewrite existsb_exists. split.
  - intros (y & found & same). apply Z.eqb_eq in same. now subst.
  - exists x. auto using Z.eqb_refl.
Qed.

Lemma all_differ_NoDup items : all_differ items = true -> NoDup items.
Proof.
  induction items as [|x items IH]; simpl; constructor; apply andb_prop in H as [fresh ?]; auto.
  rewrite <- member_In. now destruct (member x items).
Qed.

(** As [forallb], but under [vm_compute] it stops at the first failure. *)
Definition every {A} (test : A -> bool) : list A -> bool :=
  fix all items :=
    match items with [] => true | x :: others => if test x then all others else false end.

Lemma every_In {A} {test : A -> bool} {items x} :
  every test items = true -> In x items -> test x = true.
Proof. intros all. now apply (proj1 (forallb_forall test items)). Qed.

Definition lowest (f : Z -> Z) vs := fold_right (fun v => Z.min (f v)) (f (hd 0 vs)) vs.
Definition highest (f : Z -> Z) vs := fold_right (fun v => Z.max (f v)) (f (hd 0 vs)) vs.

Lemma extremes f v vs : In v vs -> lowest f vs <= f v <= highest f vs.
Proof.
  unfold lowest, highest. generalize (f (hd 0 vs)).
  induction vs as [|u vs IH]; simpl; intros z found; [easy|].
  destruct found as [->|found]; [|specialize (IH z found)]; lia.
Qed.

Module VectorOrder <: TotalLeBool.
  Definition t := list Z.
  Fixpoint leb (a b : t) : bool :=
    match a, b with
    | [], _ => true
    | _, [] => false
    | x :: a, y :: b => match x ?= y with Lt => true | Eq => leb a b | Gt => false end
    end.
  Lemma leb_total a : forall b, leb a b = true \/ leb b a = true.
  Proof.
    induction a as [|x a IH]; intros [|y b]; simpl; auto.
    rewrite (Z.compare_antisym x y). destruct (x ?= y); simpl; auto.
  Qed.
End VectorOrder.
Module VectorSort := Sort VectorOrder.

Definition push (x : list Z) (xs : list (list Z)) :=
  match xs with y :: _ => if list_eq_dec Z.eq_dec x y then xs else x :: xs | [] => [x] end.
Definition without_repeats xs := fold_right push [] (VectorSort.sort xs).

Lemma without_repeats_In x xs : In x xs -> In x (without_repeats xs).
Proof.
  intros found. apply (Permutation_in x (VectorSort.Permuted_sort xs)) in found.
  unfold without_repeats. induction (VectorSort.sort xs) as [|y ys IH]; simpl in *; [easy|].
  destruct (fold_right push [] ys) as [|z zs]; simpl in *; [tauto|].
  destruct (list_eq_dec _ y z); subst; simpl; tauto.
Qed.

(** ** Totals *)
Definition weights := cell -> value -> Z.
Definition weights_of (rows : list (cell * list (value * Z))) : weights :=
  fun c => table 0 (table [] rows c).

Fixpoint total (w : weights) (cs : list cell) (p : position) : Z :=
  match cs with [] => 0 | c :: others => w c (p c) + total w others p end.

(** [Modulo 0] is equality. *)
Inductive law := NeverRises | Modulo (m : Z).
Record argument := Argument { law_of : law; weight : weights }.

(** The law allows a total to change by [x]. *)
Definition allows (l : law) (x : Z) : Prop :=
  match l with NeverRises => x <= 0 | Modulo m => (m | x) end.
Definition allowsb (l : law) (x : Z) : bool :=
  match l with NeverRises => x <=? 0 | Modulo m => x mod m =? 0 end.

Lemma allowsb_spec l x : allowsb l x = true <-> allows l x.
Proof.
  destruct l as [|m]; simpl; [apply Z.leb_le|]. rewrite Z.eqb_eq.
  destruct (Z.eq_dec m 0) as [->|?]; [|now apply Z.mod_divide].
  rewrite Zmod_0_r. split; [now intros -> | apply Z.divide_0_l].
Qed.

Lemma allows_add l x y z : allows l x -> allows l y -> z = x + y -> allows l z.
Proof. destruct l; simpl; intros ? ? ->; [lia | now apply Z.divide_add_r]. Qed.

Lemma allows_0 l : allows l 0.
Proof. destruct l; simpl; [lia | apply Z.divide_0_r]. Qed.

Lemma total_same w cs p q : (forall c, In c cs -> p c = q c) -> total w cs p = total w cs q.
Proof. induction cs; simpl; intros same; [|rewrite same, IHcs]; auto. Qed.

Lemma total_one_cell w c p q cs :
  NoDup cs -> In c cs -> (forall d, c <> d -> q d = p d) ->
  total w cs q = total w cs p + w c (q c) - w c (p c).
Proof.
  induction 1 as [|d cs fresh _ IH]; simpl; intros found same; [easy|].
  destruct found as [->|found].
  - rewrite (total_same w cs q p); [lia|]. intros e ?. apply same. congruence.
  - rewrite IH, (same d) by congruence || auto. lia.
Qed.

Lemma total_count sign test cs p :
  total (fun c v => if test c v : bool then sign else 0) cs p =
  sign * count (fun c => test c (p c)) cs.
Proof.
  unfold count. induction cs as [|c cs IH]; cbn [total filter]; [simpl; lia|].
  destruct (test c (p c)); cbn [length]; lia.
Qed.

Section Checker.
  Variable P : puzzle.
  Hypothesis cells_differ : NoDup (cells P).

  (** ** Boxes: for each cell, the values that it may hold *)
  Definition box := cell -> list value.
  Definition fits (b : box) (p : position) := forall c, In c (cells P) -> In (p c) (b c).

  Definition narrow (want : cell * list value) (b : box) : box :=
    let kept := filter (fun v => member v (snd want)) (b (fst want)) in
    fun c => if fst want =? c then kept else b c.

  Definition is_void (b : box) (c : cell) : bool :=
    match b c with [] => member c (cells P) | _ => false end.

  Lemma narrow_fits want b p : fits b p -> has p want = true -> fits (narrow want b) p.
  Proof.
    intros fit ok c found. unfold narrow.
    destruct (Z.eqb_spec (fst want) c) as [<-|]; [apply filter_In|]; auto.
  Qed.

  Lemma narrow_all_fits wants b p :
    fits b p -> forallb (has p) wants = true -> fits (fold_right narrow b wants) p.
  Proof.
    induction wants; simpl; intros fit ok; [easy|].
    apply andb_prop in ok as []. auto using narrow_fits.
  Qed.

  Lemma not_void b p cs : fits b p -> existsb (is_void b) cs = false.
  Proof.
    intros fit. induction cs as [|c cs IH]; simpl; [easy|]. rewrite IH, orb_false_r.
    unfold is_void. specialize (fit c). rewrite <- member_In in fit.
    destruct (b c), (member c (cells P)); easy || now destruct fit.
  Qed.

  (** ** Every move keeps to the box and obeys the laws

      The change in a total is a sum of terms, each of which depends on one cell. *)
  Definition term := (cell * (value -> Z))%type.

  Fixpoint evaluate (ts : list term) (p : position) : Z :=
    match ts with [] => 0 | (c, f) :: others => f (p c) + evaluate others p end.

  Fixpoint add_term (c : cell) (f : value -> Z) (ts : list term) : list term :=
    match ts with
    | [] => [(c, f)]
    | (d, g) :: others =>
        if c =? d then (d, fun v => f v + g v) :: others else (d, g) :: add_term c f others
    end.

  Lemma add_term_sum c f ts p : evaluate (add_term c f ts) p = f (p c) + evaluate ts p.
  Proof.
    induction ts as [|[d g] ts IH]; simpl; [easy|].
    destruct (Z.eqb_spec c d); subst; simpl; lia.
  Qed.

  Fixpoint change (w : weights) (ss : list slot) : list term :=
    match ss with
    | [] => []
    | s :: others =>
        let here := w (place s) in
        add_term (place s) (fun v => - here v)
          match becomes s with
          | Put v => add_term (place s) (fun _ => here v) (change w others)
          | From source => add_term source here (change w others)
          end
    end.

  Lemma rewritten_elsewhere ss p c : ~ In c (map place ss) -> rewritten ss p c = p c.
  Proof.
    induction ss as [|s ss IH]; simpl; [easy|]. destruct (Z.eqb_spec (place s) c); tauto.
  Qed.

  Lemma change_sum w ss p :
    NoDup (map place ss) -> (forall s, In s ss -> In (place s) (cells P)) ->
    total w (cells P) (rewritten ss p) = total w (cells P) p + evaluate (change w ss) p.
  Proof.
    induction ss as [|s ss IH]; intros differ inside; [apply Zplus_0_r_reverse|].
    inversion_clear differ.
    rewrite (total_one_cell w (place s) (rewritten ss p)), IH; auto with datatypes.
    - simpl. rewrite Z.eqb_refl, rewritten_elsewhere by easy.
      destruct (becomes s); rewrite !add_term_sum; lia.
    - intros d other. simpl. now destruct (Z.eqb_spec (place s) d).
  Qed.

  (** Each term is compared with its greatest value, and those add up to [sum]. *)
  Fixpoint obeys (l : law) (b : box) (ts : list term) (sum : Z) : bool :=
    match ts with
    | [] => allowsb l sum
    | (c, f) :: others =>
        let top := highest f (b c) in
        member c (cells P) && every (fun v => allowsb l (f v - top)) (b c) &&
        obeys l b others (sum + top)
    end.

  Lemma obeys_sound l b p ts :
    fits b p -> forall sum, obeys l b ts sum = true -> allows l (sum + evaluate ts p).
  Proof.
    intros fit. induction ts as [|[c f] ts IH]; simpl; intros sum ok.
    - rewrite Z.add_0_r. now apply allowsb_spec.
    - apply andb_prop in ok as [[inside%member_In each]%andb_prop later%IH].
      pose proof (every_In each (fit c inside)) as this%allowsb_spec.
      apply (allows_add _ _ _ _ this later). lia.
  Qed.

  Definition slot_keeps (domains before : box) (s : slot) : bool :=
    let allowed := domains (place s) in
    member (place s) (cells P) &&
    match becomes s with
    | Put v => member v allowed
    | From source => member source (cells P) && every (fun v => member v allowed) (before source)
    end.

  Definition rule_keeps (domains : box) (arguments : list argument) (r : rule) : bool :=
    let places := map place (slots r) in
    let before := fold_right narrow domains (map (fun s => (place s, accepts s)) (slots r)) in
    if existsb (is_void before) places then true
    else all_differ places && every (slot_keeps domains before) (slots r) &&
         every (fun a => obeys (law_of a) before (change (weight a) (slots r)) 0) arguments.

  Definition rise (a : argument) (p q : position) : Z :=
    total (weight a) (cells P) q - total (weight a) (cells P) p.

  Lemma rewritten_fits domains before p ss :
    fits domains p -> fits before p -> every (slot_keeps domains before) ss = true ->
    fits domains (rewritten ss p).
  Proof.
    intros fit fit_before. induction ss as [|s ss IH]; simpl; intros ok c inside; [auto|].
    destruct (slot_keeps _ _ s) eqn:keeps; [|easy].
    destruct (Z.eqb_spec (place s) c) as [<-|]; [|now apply IH].
    apply andb_prop in keeps as [_ keeps]. apply member_In. destruct (becomes s); [easy|].
    apply andb_prop in keeps as [source%member_In each]. apply (every_In each). auto.
  Qed.

  Lemma rule_keeps_sound domains arguments r p :
    rule_keeps domains arguments r = true -> fits domains p -> applies r p = true ->
    fits domains (after r p) /\
    forall a, In a arguments -> allows (law_of a) (rise a p (after r p)).
  Proof.
    unfold rule_keeps, after, rise. set (before := fold_right _ _ _). intros ok fit legal.
    assert (fit_before : fits before p).
    { apply narrow_all_fits; [easy|]. apply forallb_forall. intros want (s & <- & ?)%in_map_iff.
      unfold applies in legal. rewrite forallb_forall in legal. now apply legal. }
    rewrite (not_void _ _ _ fit_before) in ok.
    apply andb_prop in ok as [[differ%all_differ_NoDup keeps]%andb_prop laws].
    split; [now apply (rewritten_fits domains before)|].
    intros a found. rewrite change_sum, Z.add_simpl_l; [|easy|].
    - apply (obeys_sound _ _ _ _ fit_before 0), (every_In laws found).
    - intros s used. now pose proof (every_In keeps used) as [?%member_In _]%andb_prop.
  Qed.

  Lemma play_keeps domains arguments p moves q :
    every (rule_keeps domains arguments) (rules P) = true -> leads P p moves q -> fits domains p ->
    fits domains q /\ forall a, In a arguments -> allows (law_of a) (rise a p q).
  Proof.
    intros ok. induction 1 as [|p r moves q known legal _ IH]; intros fit.
    - split; [easy|]. intros. unfold rise. rewrite Z.sub_diag. apply allows_0.
    - destruct (rule_keeps_sound _ _ _ _ (every_In ok known) fit legal) as [[? later]%IH first].
      split; [easy|]. intros a found.
      apply (allows_add _ _ _ _ (first a found) (later a found)). unfold rise. lia.
  Qed.

  (** ** No position in a box meets a list of demands

      A demand is that a law allow a total plus some number between [low] and [high]. *)
  Record demand := Demand { subject :> argument; low : Z; high : Z }.

  Definition meets (p : position) (cs : list cell) (d : demand) : Prop :=
    exists x, low d <= x <= high d /\ allows (law_of d) (x + total (weight d) cs p).

  (** Leaves a cell out of the total, and allows for whatever it might have added. *)
  Definition widen (b : box) (d : demand) (c : cell) : demand :=
    let here := weight d c in let vs := b c in
    Demand d (low d + lowest here vs) (high d + highest here vs).

  Lemma widen_meets b p c cs d : In (p c) (b c) -> meets p (c :: cs) d -> meets p cs (widen b d c).
  Proof.
    intros inside%(extremes (weight d c)) (x & between & ok). exists (x + weight d c (p c)).
    simpl in *. split; [lia | now rewrite <- Z.add_assoc].
  Qed.

  Definition reduce (l : law) (x : Z) : Z := match l with NeverRises => x | Modulo m => x mod m end.

  Definition is_open (d : demand) (sum : Z) : bool :=
    if low d =? high d then allowsb (law_of d) (low d + sum)
    else match law_of d with
         | NeverRises => low d + sum <=? 0
         | Modulo 0 => (low d + sum <=? 0) && (0 <=? high d + sum)
         | Modulo _ => true
         end.

  Definition reduced (p : position) (cs : list cell) (d : demand) : Z :=
    reduce (law_of d) (total (weight d) cs p).

  Lemma meets_open p cs d : meets p cs d -> is_open d (reduced p cs d) = true.
  Proof.
    intros (x & between & ok). unfold is_open, reduced. destruct (Z.eqb_spec (low d) (high d)).
    - replace (low d) with x by lia. apply allowsb_spec in ok.
      destruct (law_of d); simpl; now rewrite ?Zplus_mod_idemp_r.
    - destruct (law_of d) as [|[]]; simpl in *; try easy; [apply Z.leb_le; lia|].
      apply Z.divide_0_l in ok. rewrite Zmod_0_r, andb_true_iff, !Z.leb_le. lia.
  Qed.

  (** The quick test: bounds alone show that one of the demands fails. *)
  Definition out_of_bounds (ds : list demand) (b : box) : bool :=
    negb (every (fun d => is_open (fold_left (widen b) (cells P) d) 0) ds).

  Lemma within_bounds ds b p :
    fits b p -> Forall (meets p (cells P)) ds -> out_of_bounds ds b = false.
  Proof.
    intros fit met. apply negb_false_iff, forallb_forall. intros d found.
    rewrite Forall_forall in met. specialize (met d found). clear found cells_differ.
    unfold fits in fit. revert d met. induction (cells P) as [|c cs IH]; simpl; intros d met.
    - apply meets_open in met. unfold reduced in met. now destruct (law_of d).
    - auto using widen_meets with datatypes.
  Qed.

  (** The thorough test lists, cell by cell, the vectors of totals that are still open. It gives up,
      with [None], when there are more than [limit]. *)
  Fixpoint add_vectors (ds : list demand) (xs ys : list Z) : list Z :=
    match ds, xs, ys with
    | d :: ds, x :: xs, y :: ys => reduce (law_of d) (x + y) :: add_vectors ds xs ys
    | _, _, _ => []
    end.

  Fixpoint all_open (ds : list demand) (sums : list Z) : bool :=
    match ds, sums with
    | d :: ds, sum :: sums => if is_open d sum then all_open ds sums else false
    | _, _ => true
    end.

  Fixpoint open_totals limit (b : box) cs (ds : list demand) : option (list (list Z)) :=
    match cs with
    | [] => Some [map (fun _ => 0) ds]
    | c :: others =>
        match open_totals limit b others (map (fun d => widen b d c) ds) with
        | None => None
        | Some vectors =>
            if limit <? Zlength vectors then None
            else Some (without_repeats (flat_map (fun v =>
              let row := map (fun d : demand => weight d c v) ds in
              filter (all_open ds) (map (add_vectors ds row) vectors)) (b c)))
        end
    end.

  Lemma open_totals_complete limit b p cs : (forall c, In c cs -> In (p c) (b c)) ->
    forall ds vectors, Forall (meets p cs) ds -> open_totals limit b cs ds = Some vectors ->
    In (map (reduced p cs) ds) vectors.
  Proof.
    induction cs as [|c cs IH]; cbn [open_totals]; intros fit ds vectors met found.
    { injection found as <-. left. apply map_ext. intros d. unfold reduced. now destruct law_of. }
    destruct (open_totals limit b cs _) as [earlier|] eqn:before; [|easy].
    destruct (_ <? _); [easy|]. injection found as <-.
    apply without_repeats_In, in_flat_map. exists (p c). split; [auto with datatypes|].
    apply filter_In. split.
    - apply IH in before; [|auto with datatypes|].
      + apply in_map_iff. eexists. split; [|exact before]. clear.
        induction ds as [|d ds IH]; simpl; f_equal; [|easy].
        unfold reduced. simpl. destruct (law_of d); simpl; now rewrite ?Zplus_mod_idemp_r.
      + apply Forall_map. revert met. apply Forall_impl. auto using widen_meets with datatypes.
    - clear before. induction met; simpl; [|rewrite meets_open]; easy.
  Qed.

  (** ** Splitting a goal into boxes

      A test is sound for [p] if it rejects no box that holds [p]. *)
  Definition spares (p : position) (rejects : box -> bool) :=
    forall b, fits b p -> rejects b = false.

  Definition rejects_totals limit (ds : list demand) (b : box) : bool :=
    match open_totals limit b (cells P) ds with Some [] => true | _ => false end.

  (** Large weights have too many totals to list. But a bound on a weight and one on a count may be
      added in any proportion, and the best is the difference between two weights on some cell. *)
  Definition blend (d e : demand) (factor : Z) : demand :=
    let offset := low d + Z.abs factor * low e in
    Demand (Argument NeverRises (fun c v => weight d c v + Z.abs factor * weight e c v))
           offset offset.

  Definition blends (b : box) (d e : demand) : list demand :=
    match law_of d, law_of e with
    | NeverRises, NeverRises =>
        let gaps c := let ws := nodup Z.eq_dec (map (weight d c) (b c)) in
                      flat_map (fun x => map (fun y => Z.abs (x - y)) ws) ws in
        map (blend d e) (nodup Z.eq_dec (flat_map gaps (cells P)))
    | _, _ => []
    end.

  Lemma blends_met p cs b d e : meets p cs d -> meets p cs e -> Forall (meets p cs) (blends b d e).
  Proof.
    intros (x & ? & first) (y & ? & second). unfold blends.
    destruct (law_of d), (law_of e); auto. apply Forall_map, Forall_forall. intros factor _.
    eexists. simpl in *. split; [split; reflexivity|].
    replace (total _ cs p) with (total (weight d) cs p + Z.abs factor * total (weight e) cs p).
    - pose proof (Z.mul_nonneg_nonpos (Z.abs factor) (low e + total (weight e) cs p)). lia.
    - clear. induction cs; simpl; lia.
  Qed.

  (** The last word on a box, with the cheaper ways first. *)
  Definition rejects_box (laws counts : list demand) (b : box) : bool :=
    let survives d := if out_of_bounds (flat_map (blends b d) counts) b then false
                      else negb (rejects_totals 1000 (d :: counts) b) in
    if rejects_totals 300 (laws ++ counts) b then true
    else if every survives laws then rejects_totals 30000 (laws ++ counts) b else true.

  Definition rejects_case (ds : list demand) (next : box -> bool) (b : box) wants : bool :=
    let narrowed := fold_right narrow b wants in
    if existsb (is_void narrowed) (map fst wants) then true
    else if out_of_bounds ds narrowed then true else next narrowed.

  Fixpoint rejects_path ds next (steps : cell -> list cell) sets used choices (b : box) : bool :=
    match sets with
    | [] => next b
    | vs :: later =>
        every (fun c => if member c used then true else
          rejects_case ds (rejects_path ds next steps later (c :: used) (steps c)) b [(c, vs)])
        choices
    end.

  Definition rejects_condition ds (k : condition) (next : box -> bool) (b : box) : bool :=
    match k with
    | All wants => rejects_case ds next b wants
    | Any wants => every (fun want => rejects_case ds next b [want]) wants
    | Around cs sets =>
        every (fun turned => rejects_case ds next b (combine turned sets)) (rotations cs)
    | Chain steps sets => rejects_path ds next steps sets [] (cells P) b
    | Count _ _ _ | Distinct _ => next b
    end.

  Lemma not_every {A} (test : A -> bool) items x :
    In x items -> test x = false -> every test items = false.
  Proof.
    intros found fails. destruct (every test items) eqn:all; [|easy].
    now rewrite (every_In all found) in fails.
  Qed.

  Section Position.
    Variables (p : position) (ds : list demand).
    Hypothesis met : Forall (meets p (cells P)) ds.

    Lemma totals_spare limit : spares p (rejects_totals limit ds).
    Proof.
      intros b fit. unfold rejects_totals. destruct open_totals as [[]|] eqn:found; try easy.
      destruct (open_totals_complete _ _ _ _ fit _ _ met found).
    Qed.

    Lemma case_spares next b wants :
      spares p next -> fits b p -> forallb (has p) wants = true ->
      rejects_case ds next b wants = false.
    Proof.
      intros sound fit ok%(narrow_all_fits _ _ _ fit). unfold rejects_case.
      rewrite (not_void _ _ _ ok), (within_bounds _ _ _ ok met). auto.
    Qed.

    Lemma path_spares next steps sets : spares p next -> forall used choices,
      path p steps sets used choices = true ->
      spares p (rejects_path ds next steps sets used choices).
    Proof.
      intros sound. induction sets as [|vs sets IH]; simpl; intros used choices ok b fit; [auto|].
      apply existsb_exists in ok as (c & found & ok). apply (not_every _ _ c found).
      destruct (member c used), (member (p c) vs) eqn:here; try easy.
      apply case_spares; auto. unfold has. simpl. now rewrite here.
    Qed.

    Lemma condition_spares k next :
      holds P p k = true -> spares p next -> spares p (rejects_condition ds k next).
    Proof.
      intros ok sound b fit. destruct k; simpl in *; auto using case_spares.
      - apply existsb_exists in ok as (want & found & ok). apply (not_every _ _ _ found).
        apply case_spares; auto. simpl. now rewrite ok.
      - apply existsb_exists in ok as (turned & found & ok). apply (not_every _ _ _ found).
        now apply case_spares.
      - now apply path_spares.
    Qed.
  End Position.

  Lemma box_spares p laws counts :
    Forall (meets p (cells P)) (laws ++ counts) -> spares p (rejects_box laws counts).
  Proof.
    intros met b fit. unfold rejects_box. rewrite !(totals_spare p _ met _ b fit).
    replace (every _ laws) with true; [easy|]. symmetry. apply forallb_forall. intros d found.
    apply Forall_app in met as [lawful counted]. rewrite Forall_forall in lawful.
    rewrite (within_bounds _ b p fit), (totals_spare p); auto.
    apply Forall_flat_map. revert counted. apply Forall_impl. auto using blends_met.
  Qed.

  (** ** Counts and distinctness are demands *)
  Definition at_most (sign : Z) (test : cell -> value -> bool) (bound : Z) : demand :=
    Demand (Argument NeverRises (fun c v => if test c v then sign else 0)) (- bound) (- bound).

  Lemma at_most_meets p sign test bound :
    sign * count (fun c => test c (p c)) (cells P) <= bound ->
    meets p (cells P) (at_most sign test bound).
  Proof. exists (- bound). simpl. rewrite total_count. lia. Qed.

  Definition demands_of (domains : box) (k : condition) : list demand :=
    match k with
    | Count vs least most =>
        [at_most 1 (fun _ v => member v vs) most; at_most (-1) (fun _ v => member v vs) (- least)]
    | Distinct cs =>
        map (fun piece => at_most 1 (fun c v => member c cs && (piece_of P v =? piece))
                                  (if piece =? 0 then 0 else 1))
            (nodup Z.eq_dec (map (piece_of P) (flat_map domains cs)))
    | _ => []
    end.

  Lemma distinct_count (f : cell -> Z) cs piece :
    NoDup (0 :: map f cs) ->
    count (fun c => member c cs && (f c =? piece)) (cells P) <= if piece =? 0 then 0 else 1.
  Proof.
    intros differ. transitivity (Z.of_nat (count_occ Z.eq_dec (map f cs) piece)).
    - replace (count_occ _ _ _) with (length (filter (fun c => f c =? piece) cs)).
      + apply inj_le, NoDup_incl_length; [now apply NoDup_filter|].
        intros c [_ [?%member_In ?]%andb_prop]%filter_In. now apply filter_In.
      + clear. induction cs as [|c cs IH]; simpl; [easy|].
        destruct (Z.eqb_spec (f c) piece), (Z.eq_dec (f c) piece); simpl; congruence.
    - rewrite (NoDup_count_occ Z.eq_dec) in differ. specialize (differ piece).
      cbn [count_occ] in differ. destruct (Z.eq_dec 0 piece), (Z.eqb_spec piece 0); lia.
  Qed.

  Lemma demands_met domains p k :
    holds P p k = true -> Forall (meets p (cells P)) (demands_of domains k).
  Proof.
    destruct k; cbn [holds demands_of]; intros ok; auto.
    - apply andb_prop in ok as [?%Z.leb_le ?%Z.leb_le].
      repeat apply Forall_cons; auto; apply at_most_meets; lia.
    - apply Forall_map, Forall_forall. intros piece _. apply at_most_meets. rewrite Z.mul_1_l.
      now apply (distinct_count (fun c => piece_of P (p c))), all_differ_NoDup.
  Qed.

  (** ** The whole check *)
  Definition as_at_start (a : argument) : demand :=
    let first := total (weight a) (cells P) (start P) in Demand a (- first) (- first).

  Definition rejects_goal (domains : box) (arguments : list argument) goal : bool :=
    let laws := map as_at_start arguments in
    let counts := flat_map (demands_of domains) goal in
    let ds := laws ++ counts in
    rejects_case ds (fold_right (rejects_condition ds) (rejects_box laws counts) goal) domains [].

  Lemma goal_spared domains arguments goal p :
    fits domains p -> (forall a, In a arguments -> allows (law_of a) (rise a (start P) p)) ->
    forallb (holds P p) goal = true -> rejects_goal domains arguments goal = false.
  Proof.
    intros fit laws ok. rewrite forallb_forall in ok. unfold rejects_goal. set (ds := _ ++ _).
    assert (met : Forall (meets p (cells P)) ds).
    { apply Forall_app. rewrite Forall_map, Forall_flat_map. split; apply Forall_forall.
      - intros a found. eexists. simpl. split; [split; reflexivity|].
        rewrite Z.add_comm. now apply laws.
      - auto using demands_met. }
    apply (case_spares p); try easy. pose proof (box_spares _ _ _ met) as last. revert last.
    generalize (flat_map (demands_of domains) goal). clearbody ds. intros counts last.
    induction goal; simpl; auto using condition_spares with datatypes.
  Qed.

  Definition refutes (domains : box) (arguments : list argument) : bool :=
    if all_differ (cells P) && every (fun c => member (start P c) (domains c)) (cells P) &&
       every (rule_keeps domains arguments) (rules P)
    then every (rejects_goal domains arguments) (goals P) else false.
End Checker.

Theorem refutes_sound P domains arguments : refutes P domains arguments = true -> impossible P.
Proof.
  unfold refutes. destruct (_ && _) eqn:kept; [|easy]. intros rejected p [moves played].
  apply andb_prop in kept as [[differ%all_differ_NoDup at_start]%andb_prop kept].
  destruct (play_keeps P differ _ _ _ _ _ kept played) as [fit laws].
  { intros c inside. apply member_In, (every_In at_start inside). }
  apply not_true_is_false. intros (goal & found & ok)%existsb_exists.
  apply (every_In rejected) in found. now rewrite (goal_spared P differ _ _ _ p) in found.
Qed.
