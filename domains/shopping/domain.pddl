;; A shopping trip, after Russell and Norvig's "Artificial Intelligence: A Modern Approach".
;; Leaving a shop threatens each purchase there.
(define (domain shopping)
  (:requirements :strips :typing :equality :negative-preconditions)
  (:types place item)

  (:predicates
    ;; @say you are at {?p}
    (at ?p - place)
    ;; @say {?p} sells {?i}
    (sells ?p - place ?i - item)
    ;; @say you have the {?i}
    (have ?i - item))

  ;; @say Go from {?from} to {?to}
  (:action go
    :parameters (?from ?to - place)
    :precondition (and (at ?from) (not (= ?from ?to)))
    :effect (and (not (at ?from)) (at ?to)))

  ;; @say Buy the {?i} at {?p}
  (:action buy
    :parameters (?i - item ?p - place)
    :precondition (and (at ?p) (sells ?p ?i))
    :effect (have ?i)))
