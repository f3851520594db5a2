;; Changing a flat tire, after Russell and Norvig's "Artificial Intelligence: A Modern Approach".
(define (domain tire)
  (:requirements :strips :typing :negative-preconditions)
  (:types tire place)
  (:constants flat spare - tire
              axle trunk ground - place)

  (:predicates
    ;; @say the {?t} tire is at the {?p}
    (at ?t - tire ?p - place))

  ;; @say Remove the {?t} tire from the {?p}
  (:action remove
    :parameters (?t - tire ?p - place)
    :precondition (at ?t ?p)
    :effect (and (not (at ?t ?p)) (at ?t ground)))

  ;; @say Put the {?t} tire on the axle
  (:action put-on
    :parameters (?t - tire)
    :precondition (and (at ?t ground) (not (at flat axle)))
    :effect (and (not (at ?t ground)) (at ?t axle)))

  ;; In this neighbourhood, the tires are gone by morning.
  ;; @say Leave the car overnight
  (:action leave-overnight
    :parameters ()
    :effect (and (not (at spare ground)) (not (at spare axle)) (not (at spare trunk))
                 (not (at flat ground)) (not (at flat axle)) (not (at flat trunk)))))
