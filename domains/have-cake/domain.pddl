;; Have the cake and eat it too, after Russell and Norvig's "Artificial Intelligence: A Modern
;; Approach". Its planning graph is small enough to check by eye: try `hasse graph`.
(define (domain cake)
  (:requirements :strips :negative-preconditions)

  (:predicates
    ;; @say there is {?c}
    ;; @say-not there is no {?c}
    (have ?c)
    ;; @say the {?c} is eaten
    (eaten ?c))

  ;; @say Eat the {?c}
  (:action eat
    :parameters (?c)
    :precondition (have ?c)
    :effect (and (not (have ?c)) (eaten ?c)))

  ;; @say Bake a {?c}
  (:action bake
    :parameters (?c)
    :precondition (not (have ?c))
    :effect (have ?c)))
