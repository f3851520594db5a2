;; The blocks world: move one clear block at a time.
(define (domain blocks)
  (:requirements :strips :equality :negative-preconditions)

  (:predicates
    ;; @say {?x} is on {?y}
    (on ?x ?y)
    ;; @say {?x} is on the table
    (on-table ?x)
    ;; @say {?x} is clear
    (clear ?x))

  ;; @say Move {?b} from {?from} onto {?to}
  (:action move
    :parameters (?b ?from ?to)
    :precondition (and (on ?b ?from) (clear ?b) (clear ?to) (not (= ?b ?to)))
    :effect (and (on ?b ?to) (clear ?from) (not (on ?b ?from)) (not (clear ?to))))

  ;; @say Move {?b} from {?from} to the table
  (:action to-table
    :parameters (?b ?from)
    :precondition (and (on ?b ?from) (clear ?b))
    :effect (and (on-table ?b) (clear ?from) (not (on ?b ?from))))

  ;; @say Move {?b} from the table onto {?to}
  (:action from-table
    :parameters (?b ?to)
    :precondition (and (on-table ?b) (clear ?b) (clear ?to) (not (= ?b ?to)))
    :effect (and (on ?b ?to) (not (on-table ?b)) (not (clear ?to)))))
