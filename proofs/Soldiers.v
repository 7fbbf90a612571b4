(** * Conway's Soldiers: no army reaches the fifth row

    The first part says what is claimed, and the last part names the theorems. What lies between
    need not be read to trust them. No axiom is used. *)
From Coq Require Import Bool Lia List Relations ZArith.
Import ListNotations.
Open Scope Z_scope.

(** ** The game, and the claims

    The board is the whole plane, and y grows downwards. An army starts in the rows y >= 5, so that
    y = 1 is the fourth row ahead of it and y = 0 the fifth. A smaller board allows only fewer
    plays. A position is any set of cells, finite or not. *)
Definition cell := (Z * Z)%type.
Definition position := cell -> Prop.

(** A man jumps over his neighbour, in any of the four directions, onto the empty cell beyond. The
    neighbour is removed. *)
Definition jump (before after : position) : Prop :=
  exists x y dx dy, Z.abs dx + Z.abs dy = 1 /\
    let from := (x - dx, y - dy) in let over := (x, y) in let onto := (x + dx, y + dy) in
    before from /\ before over /\ ~ before onto /\
    forall c, after c <-> c = onto \/ (before c /\ c <> from /\ c <> over).

(** Finitely many jumps, or none. *)
Definition play : position -> position -> Prop := clos_refl_trans position jump.

Definition army (S : position) : Prop := forall x y, S (x, y) -> y >= 5.
Definition finite (S : position) : Prop := exists men, forall c, S c <-> In c men.

Definition No_finite_army_reaches_the_origin :=
  forall S T, army S -> finite S -> play S T -> ~ T (0, 0).
Definition No_finite_army_reaches_row_five :=
  forall S T x, army S -> finite S -> play S T -> ~ T (x, 0).
Definition No_army_reaches_the_origin :=
  forall S T, army S -> play S T -> ~ T (0, 0).
Definition No_army_reaches_row_five :=
  forall S T x, army S -> play S T -> ~ T (x, 0).
Definition Twenty_men_reach_row_four :=
  exists men T, length men = 20%nat /\ let S c := In c men in army S /\ play S T /\ T (0, 1).

(** ** The proof

    Conway gives a cell at distance d from the target the weight w^d, where w^2 + w = 1. A play is
    finite, so whole numbers will do: the cell weighs the Fibonacci number F(N - d), for an N beyond
    all the play's jumps. Running the play backwards, the man on the target is traced to finitely
    many men of the army, who weigh at least F(N). But all the rows y >= 5 together weigh less. *)

Fixpoint fibonacci (n : nat) : Z :=
  match n with O => 0 | S m => match m with O => 1 | S k => fibonacci m + fibonacci k end end.

(** It is 0 at negative numbers too. *)
Definition F (n : Z) : Z := fibonacci (Z.to_nat n).

Lemma F_zero n : n <= 0 -> F n = 0.
Proof. intros. unfold F. now replace (Z.to_nat n) with O by lia. Qed.

Lemma F_sum n : 1 <= n -> F (n + 1) = F n + F (n - 1).
Proof.
  intros. unfold F. replace (Z.to_nat (n + 1)) with (S (S (Z.to_nat (n - 1)))) by lia.
  now replace (Z.to_nat n) with (S (Z.to_nat (n - 1))) by lia.
Qed.

Lemma F_nonnegative n : 0 <= F n.
Proof.
  unfold F. generalize (Z.to_nat n). intros k.
  enough (0 <= fibonacci k /\ 0 <= fibonacci (S k)) by easy.
  induction k; [easy|]. change (fibonacci (S (S k))) with (fibonacci (S k) + fibonacci k). lia.
Qed.

Lemma F_at_least a b c : b = a - 1 -> c = a + 1 -> F a + F b <= F c.
Proof.
  intros -> ->. destruct (Z_lt_le_dec a 1); [|rewrite F_sum; lia].
  rewrite (F_zero a), (F_zero (a - 1)) by lia. apply F_nonnegative.
Qed.

Lemma F_at_most from over onto :
  1 <= over -> over - 1 <= from <= over + 1 -> onto <= over + 1 -> over - 1 <= onto ->
  F onto <= F from + F over.
Proof.
  intros. pose proof (F_sum over). pose proof (F_nonnegative over).
  pose proof (F_nonnegative (over - 1)). pose proof (F_at_least (over - 1) (over - 2) over).
  pose proof (F_nonnegative (over - 2)).
  assert (from = over - 1 \/ from = over \/ from = over + 1) as [-> | [-> | ->]] by lia;
  assert (onto = over - 1 \/ onto = over \/ onto = over + 1) as [-> | [-> | ->]] by lia; lia.
Qed.

(** *** Sums over lists *)
Fixpoint sum {A} (f : A -> Z) (items : list A) : Z :=
  match items with [] => 0 | a :: others => f a + sum f others end.

Lemma sum_app {A} (f : A -> Z) l m : sum f (l ++ m) = sum f l + sum f m.
Proof. induction l; simpl; lia. Qed.

Lemma sum_map {A B} (f : B -> Z) (g : A -> B) l : sum f (map g l) = sum (fun a => f (g a)) l.
Proof. induction l; simpl; lia. Qed.

Lemma sum_flat_map {A B} (f : B -> Z) (g : A -> list B) l :
  sum f (flat_map g l) = sum (fun a => sum f (g a)) l.
Proof. induction l; simpl; rewrite ?sum_app; lia. Qed.

Lemma sum_within {A} (f : A -> Z) l : (forall a, 0 <= f a) -> NoDup l ->
  forall m, (forall a, In a l -> f a <> 0 -> In a m) -> sum f l <= sum f m.
Proof.
  intros positive. induction 1 as [|a l fresh _ IH]; simpl; intros m inside.
  - clear inside. induction m as [|a m]; simpl; [|specialize (positive a)]; lia.
  - destruct (Z.eq_dec (f a) 0) as [->|heavy]; [apply IH; auto|].
    destruct (in_split a m) as (m1 & m2 & ->); [auto|].
    enough (sum f l <= sum f (m1 ++ m2)) by (rewrite sum_app in *; simpl; lia).
    apply IH. intros b found heavy_b. specialize (inside b (or_intror found) heavy_b).
    rewrite in_app_iff in *. destruct inside as [|[->|]]; tauto.
Qed.

(** The [n] numbers from [a] upwards. *)
Fixpoint span (a : Z) (n : nat) : list Z := match n with O => [] | S k => a :: span (a + 1) k end.

Lemma in_span i n : forall a, a <= i < a + Z.of_nat n -> In i (span a n).
Proof.
  induction n; intros a ?; [lia|]. destruct (Z.eq_dec a i); [now left | right; apply IHn; lia].
Qed.

(** The counterpart of the geometric series, with its remainder. *)
Lemma series f m n : forall a, (forall i, a <= i -> f i <= F (m - i)) ->
  sum f (span a n) + F (m - a + 2 - Z.of_nat n) <= F (m - a + 2).
Proof.
  induction n as [|n IH]; intros a bounded; cbn [span sum].
  - now rewrite Z.sub_0_r.
  - specialize (IH (a + 1) ltac:(intros; apply bounded; lia)). specialize (bounded a).
    pose proof (F_at_least (m - (a + 1) + 2) (m - a) (m - a + 2)).
    replace (m - a + 2 - Z.of_nat (S n)) with (m - (a + 1) + 2 - Z.of_nat n); lia.
Qed.

Corollary series_bound f m n a :
  (forall i, a <= i -> f i <= F (m - i)) -> sum f (span a n) <= F (m - a + 2).
Proof.
  intros bound%(series f m n). pose proof (F_nonnegative (m - a + 2 - Z.of_nat n)). lia.
Qed.

Lemma cell_eq_dec (a b : cell) : {a = b} + {a <> b}.
Proof. decide equality; apply Z.eq_dec. Defined.

(** *** Weights, for the target (x0, 0) *)
Section Target.
  Variable x0 : Z.

  Definition weight (N : Z) (c : cell) : Z := F (N - (Z.abs (fst c - x0) + Z.abs (snd c))).

  Definition row (n : nat) (y : Z) : list cell :=
    map (fun i => (x0 + i, y)) (span 0 n) ++ map (fun i => (x0 - i, y)) (span 1 n).

  Lemma row_weight N n y : 0 <= y -> sum (weight N) (row n y) <= F (N + 3 - y).
  Proof.
    intros. unfold row. rewrite sum_app, !sum_map.
    transitivity (F (N - y - 0 + 2) + F (N - y - 1 + 2)); [|apply F_at_least; lia].
    apply Z.add_le_mono; apply series_bound; intros; apply Z.eq_le_incl; unfold weight;
      cbn [fst snd]; f_equal; lia.
  Qed.

  Lemma army_is_light N men S :
    5 <= N -> army S -> NoDup men -> Forall S men -> sum (weight N) men < F N.
  Proof.
    intros large behind differ inside. pose (n := Z.to_nat (N - 5)).
    apply Z.le_lt_trans with (sum (weight N) (flat_map (row n) (span 5 n))).
    - apply sum_within; [intros; apply F_nonnegative | easy |]. intros [x y] found heavy.
      rewrite Forall_forall in inside. pose proof (behind x y (inside _ found)).
      assert (~ N - (Z.abs (x - x0) + Z.abs y) <= 0) by now intros ?%F_zero.
      apply in_flat_map. exists y. split; [apply in_span; lia|].
      apply in_or_app. destruct (Z_le_gt_dec x0 x); [left | right]; apply in_map_iff;
        exists (Z.abs (x - x0)); (split; [f_equal | apply in_span]); lia.
    - rewrite sum_flat_map.
      pose proof (series (fun y => sum (weight N) (row n y)) (N + 3) n 5
                         ltac:(intros; apply row_weight; lia)) as bound.
      replace (N + 3 - 5 + 2) with N in bound by lia.
      replace (N - Z.of_nat n) with 5 in bound by lia. change (F 5) with 5 in bound. lia.
  Qed.

  (** Any men of [T] are matched by men of [S] who weigh as much, once N is large enough. *)
  Definition outweighs (S T : position) : Prop :=
    forall men, NoDup men -> Forall T men ->
    exists earlier N0, NoDup earlier /\ Forall S earlier /\
      forall N, N0 <= N -> sum (weight N) men <= sum (weight N) earlier.

  Lemma jump_outweighs S T : jump S T -> outweighs S T.
  Proof.
    intros (x & y & dx & dy & unit & has_from & has_over & _ & result) men differ inside.
    rewrite Forall_forall in inside.
    destruct (in_dec cell_eq_dec (x + dx, y + dy) men) as [(l & m & ->)%in_split | absent].
    - apply NoDup_remove in differ as [differ absent].
      assert (others : forall c, In c (l ++ m) -> S c /\ c <> (x - dx, y - dy) /\ c <> (x, y)).
      { intros c found. destruct (proj1 (result c)) as [->|]; try easy.
        apply inside. rewrite in_app_iff in *. simpl. tauto. }
      exists ((x - dx, y - dy) :: (x, y) :: l ++ m), (Z.abs (x - x0) + Z.abs y + 1). repeat split.
      + repeat constructor; [intros [[=]|?%others] | intros ?%others |]; tauto || lia.
      + repeat constructor; try easy. apply Forall_forall, others.
      + intros N large. cbn [sum]. rewrite !sum_app. cbn [sum].
        enough (weight N (x + dx, y + dy) <= weight N (x - dx, y - dy) + weight N (x, y)) by lia.
        apply F_at_most; cbn [fst snd]; lia.
    - exists men, 0. repeat split; try easy. apply Forall_forall. intros c found.
      now destruct (proj1 (result c) (inside c found)) as [->|].
  Qed.

  Lemma play_outweighs S T : play S T -> outweighs S T.
  Proof.
    induction 1 as [| |S T U _ first _ second]; [now apply jump_outweighs | |]; intros men ? inside.
    - now exists men, 0.
    - destruct (second men) as (middle & N1 & ? & ? & heavier); try easy.
      destruct (first middle) as (earlier & N2 & ? & ? & heaviest); try easy.
      exists earlier, (Z.max N1 N2). repeat split; try easy.
      intros N ?. specialize (heavier N). specialize (heaviest N). lia.
  Qed.

  Lemma target_is_missed S T : army S -> play S T -> ~ T (x0, 0).
  Proof.
    intros behind played%play_outweighs reached.
    destruct (played [(x0, 0)]) as (men & N0 & differ & inside & heavy);
      [now repeat constructor.. |].
    pose proof (army_is_light (Z.max N0 5) men S ltac:(lia) behind differ inside) as light.
    specialize (heavy (Z.max N0 5) ltac:(lia)). cbn [sum] in heavy.
    replace (weight (Z.max N0 5) (x0, 0)) with (F (Z.max N0 5)) in heavy; [lia|].
    unfold weight. cbn [fst snd]. f_equal. lia.
  Qed.
End Target.

(** *** Playing a finite army *)
Lemma play_on from onto men (wanted : cell) :
  let x := (fst from + fst onto) / 2 in let y := (snd from + snd onto) / 2 in
  let dx := fst onto - x in let dy := snd onto - y in
  let has c := if in_dec cell_eq_dec c men then true else false in
  let stays c := if cell_eq_dec c (x - dx, y - dy) then false
                 else if cell_eq_dec c (x, y) then false else true in
  (Z.abs dx + Z.abs dy =? 1) && has (x - dx, y - dy) && has (x, y) && negb (has (x + dx, y + dy))
    = true ->
  (exists T, play (fun c => In c ((x + dx, y + dy) :: filter stays men)) T /\ T wanted) ->
  exists T, play (fun c => In c men) T /\ T wanted.
Proof.
  intros x y dx dy has stays legal (T & played & reached). exists T. split; [|easy].
  refine (rt_trans _ _ _ _ _ (rt_step _ _ _ _ _) played). exists x, y, dx, dy.
  rewrite !andb_true_iff, Z.eqb_eq in legal. unfold has in legal.
  do 3 destruct in_dec; try easy. do 4 (split; [easy|]).
  intros c. cbn [In]. rewrite filter_In. unfold stays.
  repeat destruct cell_eq_dec; intuition congruence.
Qed.

Ltac jump from onto :=
  apply (play_on from onto); [reflexivity|];
  match goal with |- context [In _ ?men] => let listed := eval vm_compute in men in
                                            change men with listed end.

(** ** The theorems *)
Theorem no_army_reaches_row_five : No_army_reaches_row_five.
Proof. intros S T x. apply target_is_missed. Qed.

Theorem no_army_reaches_the_origin : No_army_reaches_the_origin.
Proof. intros S T. apply no_army_reaches_row_five. Qed.

Theorem no_finite_army_reaches_row_five : No_finite_army_reaches_row_five.
Proof. intros S T x behind _. now apply no_army_reaches_row_five. Qed.

Theorem no_finite_army_reaches_the_origin : No_finite_army_reaches_the_origin.
Proof. intros S T. apply no_finite_army_reaches_row_five. Qed.

Theorem twenty_men_reach_row_four : Twenty_men_reach_row_four.
Proof.
  pose (men := [(-2, 5); (-1, 5); (0, 5); (1, 5); (2, 5); (3, 5); (4, 5);
                (-2, 6); (-1, 6); (0, 6); (1, 6); (2, 6);
                (-2, 7); (-1, 7); (0, 7); (1, 7); (2, 7); (3, 7);
                                  (0, 8); (1, 8)] : list cell).
  enough (exists T, play (fun c => In c men) T /\ T (0, 1)) as (T & played & reached).
  { exists men, T. repeat split; try assumption. intros x y found.
    repeat destruct found as [[= <- <-]|found]; easy. }
  jump (2, 6) (2, 4).   jump (4, 5) (2, 5). jump (-2, 6) (-2, 4). jump (2, 5) (2, 3).
  jump (1, 6) (1, 4).   jump (1, 8) (1, 6). jump (3, 7) (1, 7).   jump (1, 7) (1, 5).
  jump (-1, 6) (-1, 4). jump (1, 5) (1, 3). jump (-2, 4) (0, 4).  jump (0, 5) (0, 3).
  jump (0, 7) (0, 5).   jump (-2, 7) (0, 7). jump (0, 8) (0, 6).  jump (0, 6) (0, 4).
  jump (0, 4) (0, 2).   jump (2, 3) (0, 3). jump (0, 3) (0, 1).
  eexists. split; [apply rt_refl | now left].
Qed.

Print Assumptions no_finite_army_reaches_the_origin.
Print Assumptions no_finite_army_reaches_row_five.
Print Assumptions no_army_reaches_the_origin.
Print Assumptions no_army_reaches_row_five.
Print Assumptions twenty_men_reach_row_four.
