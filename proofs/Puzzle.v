(** * What a puzzle is, and what it is to solve one

    Cells and the values that they hold are numbered from 0. The value 0 is an empty cell. *)
From Coq Require Import Bool List ZArith.
Import ListNotations.
Open Scope Z_scope.

Notation cell := Z (only parsing).
Notation value := Z (only parsing).
Definition position := cell -> value.

Definition member (x : Z) (set : list Z) : bool := existsb (Z.eqb x) set.
Definition count (test : Z -> bool) (set : list Z) : Z := Z.of_nat (length (filter test set)).

Fixpoint all_differ (items : list Z) : bool :=
  match items with [] => true | x :: others => negb (member x others) && all_differ others end.

(** The numbers from [low] to [high], both included. *)
Definition upto (low high : Z) : list Z :=
  map (fun i => low + Z.of_nat i) (seq 0 (Z.to_nat (high - low + 1))).

(** A function given by a list of pairs, and by a default for everything else. *)
Fixpoint table {A} (default : A) (pairs : list (Z * A)) (key : Z) : A :=
  match pairs with
  | [] => default
  | (k, entry) :: others => if k =? key then entry else table default others key
  end.

(** ** Rules

    A rule has a slot for each cell that it looks at. The cell must hold one of the values that the
    slot accepts. Afterwards it holds a given value, or what a given cell held before. *)
Inductive outcome := Put (v : value) | From (c : cell).
Record slot := Slot { place : cell; accepts : list value; becomes : outcome }.
Record rule := Rule { origin : cell; target : cell; direction : Z; slots : list slot }.

Definition applies (r : rule) (p : position) : bool :=
  forallb (fun s => member (p (place s)) (accepts s)) (slots r).

Fixpoint rewritten (ss : list slot) (p : position) (c : cell) : value :=
  match ss with
  | [] => p c
  | s :: others =>
      if place s =? c then match becomes s with Put v => v | From source => p source end
      else rewritten others p c
  end.

Definition after (r : rule) (p : position) : position := rewritten (slots r) p.

(** ** Goals *)
Inductive condition :=
| All (wants : list (cell * list value)) (* each cell holds one of its values *)
| Any (wants : list (cell * list value)) (* some cell does *)
| Count (vs : list value) (least most : Z) (* so many cells hold one of the values *)
| Distinct (cs : list cell) (* the cells are filled, with different pieces *)
| Around (cs : list cell) (sets : list (list value)) (* in this cyclic order, from anywhere *)
| Chain (steps : cell -> list cell) (sets : list (list value)). (* along a path of steps *)

Record puzzle := {
  cells : list cell;
  (* Each cell of a rigid block has its own value. This gives that of the block's first cell, and
     leaves other values as they are. *)
  piece_of : value -> value;
  start : position;
  rules : list rule;
  goals : list (list condition) (* all the conditions of some goal must hold *)
}.

Definition has (p : position) (want : cell * list value) : bool := member (p (fst want)) (snd want).

Definition rotations (cs : list cell) : list (list cell) :=
  map (fun n => skipn n cs ++ firstn n cs) (seq 0 (length cs)).

(** Some path begins at one of [choices], repeats no cell, and holds a value of each set in turn. *)
Fixpoint path (p : position) (steps : cell -> list cell) (sets : list (list value))
              (used choices : list cell) : bool :=
  match sets with
  | [] => true
  | vs :: later =>
      existsb (fun c => if negb (member c used) && member (p c) vs
                        then path p steps later (c :: used) (steps c) else false) choices
  end.

Definition holds (P : puzzle) (p : position) (k : condition) : bool :=
  match k with
  | All wants => forallb (has p) wants
  | Any wants => existsb (has p) wants
  | Count vs least most =>
      let n := count (fun c => member (p c) vs) (cells P) in (least <=? n) && (n <=? most)
  | Distinct cs => all_differ (0 :: map (fun c => piece_of P (p c)) cs)
  | Around cs sets => existsb (fun turned => forallb (has p) (combine turned sets)) (rotations cs)
  | Chain steps sets => path p steps sets [] (cells P)
  end.

Definition is_goal (P : puzzle) (p : position) : bool := existsb (forallb (holds P p)) (goals P).

(** ** Play *)
Inductive leads (P : puzzle) : position -> list rule -> position -> Prop :=
| Stop p : leads P p [] p
| Step p r moves q :
    In r (rules P) -> applies r p = true -> leads P (after r p) moves q -> leads P p (r :: moves) q.

Definition reachable (P : puzzle) (p : position) : Prop := exists moves, leads P (start P) moves p.
Definition impossible (P : puzzle) : Prop := forall p, reachable P p -> is_goal P p = false.
Definition solves (P : puzzle) (moves : list rule) : Prop :=
  exists p, leads P (start P) moves p /\ is_goal P p = true.

(** The rules with these numbers, counting from 0. *)
Definition numbered (P : puzzle) (numbers : list Z) : list rule :=
  flat_map (fun n => match nth_error (rules P) (Z.to_nat n) with Some r => [r] | None => [] end)
           numbers.

(** Successive moves of one piece are one play, and one run if they keep their direction. *)
Inductive metric := Moves | Runs | Plays.

Definition continues (m : metric) (last next : rule) : bool :=
  match m with
  | Moves => false
  | Runs => (origin next =? target last) && (direction next =? direction last)
  | Plays => origin next =? target last
  end.

Fixpoint length_in (m : metric) (moves : list rule) : Z :=
  match moves with
  | [] => 0
  | [_] => 1
  | r :: (next :: _) as later => (if continues m r next then 0 else 1) + length_in m later
  end.

(** How many pieces are never moved, taken or replaced. *)
Definition resting (P : puzzle) (moves : list rule) : Z :=
  let spares c s := negb (place s =? c) || match becomes s with From d => d =? c | _ => false end in
  count (fun c => negb (start P c =? 0) && (piece_of P (start P c) =? start P c) &&
                  forallb (fun r => forallb (spares c) (slots r)) moves) (cells P).

(** ** Checking a solution by computation *)
Fixpoint wins (P : puzzle) (p : position) (moves : list rule) : bool :=
  match moves with
  | [] => is_goal P p
  | r :: later => if applies r p then wins P (after r p) later else false
  end.

Lemma wins_sound P numbers :
  wins P (start P) (numbered P numbers) = true -> solves P (numbered P numbers).
Proof.
  unfold solves. generalize (start P).
  induction numbers as [|n numbers IH]; simpl; intros p won.
  - exists p. split; [constructor | exact won].
  - destruct (nth_error _ _) as [r|] eqn:found; simpl in *; [|auto].
    destruct (applies r p) eqn:legal; [|discriminate].
    destruct (IH _ won) as (q & played & goal). exists q.
    split; [constructor; eauto using nth_error_In | exact goal].
Qed.
