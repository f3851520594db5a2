;; The 8-puzzle: a tile slides from its square to an adjacent blank one.
;; Dropping a precondition gives the two classic heuristics as optimal costs:
;;   --optimal --ignore-precondition blank          the Manhattan distance
;;   and --ignore-precondition adjacent as well     the misplaced tiles
(define (domain eight-puzzle)
  (:requirements :strips :typing)
  (:types tile square)
  (:predicates
    ;; @say tile {?t} is on {?s}
    (on ?t - tile ?s - square)
    ;; @say {?s} is blank
    (blank ?s - square)
    (adjacent ?from ?to - square))

  ;; @say Slide tile {?t} from {?from} to {?to}
  (:action slide
    :parameters (?t - tile ?from ?to - square)
    :precondition (and (on ?t ?from) (blank ?to) (adjacent ?from ?to))
    :effect (and (on ?t ?to) (blank ?from)
                 (not (on ?t ?from)) (not (blank ?to)))))
