;; Maintenance in a substation. An operator takes each item of plant out of service: open its
;; breaker, open and lock its isolators, prove it dead, earth it, and issue a permit. A crew does
;; the work and hands the permit back, and the operator restores the supply in the reverse order.
;; An example for planning, not a safety procedure.
(define (domain isolation)
  (:requirements :typing :negative-preconditions :universal-preconditions
                 :disjunctive-preconditions :conditional-effects)
  (:types operator fitter - crew
          plant isolator job)

  (:predicates
    ;; @say {?o} is authorised for {?p}
    (authorised ?o - operator ?p - plant)
    ;; @say {?f} is trained for {?j}
    (trained ?f - fitter ?j - job)
    ;; @say {?i} isolates {?p}
    (isolates ?i - isolator ?p - plant)
    ;; @say {?j} is due on {?p}
    (due ?j - job ?p - plant)
    ;; @say {?p} is in service
    ;; @say-not {?p} is out of service
    (in-service ?p - plant)
    ;; @say {?i} is locked open
    ;; @say-not {?i} is closed
    (locked-open ?i - isolator)
    ;; @say {?p} is proved dead
    (proved-dead ?p - plant)
    ;; @say {?p} is earthed
    (earthed ?p - plant)
    ;; @say {?f} is briefed on {?p}
    (briefed ?f - fitter ?p - plant)
    ;; @say a permit for {?p} is open
    ;; @say-not no permit for {?p} is open
    (permit ?p - plant)
    ;; @say {?f} is signed on to {?p}
    ;; @say-not {?f} is clear of {?p}
    (signed-on ?f - fitter ?p - plant)
    ;; @say {?f} is at work
    ;; @say-not {?f} is free
    (busy ?f - fitter)
    ;; @say {?j} is done on {?p}
    (done ?j - job ?p - plant))

  ;; @say {?o}: open the breaker of {?p}
  (:action open-breaker
    :parameters (?o - operator ?p - plant)
    :precondition (and (authorised ?o ?p) (in-service ?p))
    :effect (not (in-service ?p)))

  ;; An isolator cannot break a current, in any of the plant that it guards.
  ;; @say {?o}: open, lock and tag isolator {?i}
  (:action lock-open
    :parameters (?o - operator ?i - isolator ?p - plant)
    :precondition (and (authorised ?o ?p) (isolates ?i ?p)
                       (forall (?q - plant) (imply (isolates ?i ?q) (not (in-service ?q)))))
    :effect (locked-open ?i))

  ;; @say {?o}: prove {?p} dead
  (:action prove-dead
    :parameters (?o - operator ?p - plant)
    :precondition (and (authorised ?o ?p)
                       (forall (?i - isolator) (imply (isolates ?i ?p) (locked-open ?i))))
    :effect (proved-dead ?p))

  ;; @say {?o}: apply earths to {?p}
  (:action apply-earths
    :parameters (?o - operator ?p - plant)
    :precondition (and (authorised ?o ?p) (proved-dead ?p))
    :effect (earthed ?p))

  ;; @say {?o}: issue the permit to work on {?p}
  (:action issue-permit
    :parameters (?o - operator ?p - plant)
    :precondition (and (authorised ?o ?p) (earthed ?p))
    :effect (permit ?p))

  ;; @say {?f}: hold the safety briefing for {?p}
  (:action brief
    :parameters (?f - fitter ?p - plant)
    :effect (briefed ?f ?p))

  ;; @say {?f}: sign on to the permit for {?p}
  (:action sign-on
    :parameters (?f - fitter ?p - plant)
    :precondition (and (permit ?p) (briefed ?f ?p) (not (busy ?f)))
    :effect (and (signed-on ?f ?p) (busy ?f)))

  ;; @say {?f}: carry out the {?j} on {?p}
  (:action work
    :parameters (?f - fitter ?j - job ?p - plant)
    :precondition (and (signed-on ?f ?p) (trained ?f ?j) (due ?j ?p))
    :effect (done ?j ?p))

  ;; @say {?f}: clear the site and sign off {?p}
  (:action sign-off
    :parameters (?f - fitter ?p - plant)
    :precondition (signed-on ?f ?p)
    :effect (and (not (signed-on ?f ?p)) (not (busy ?f))))

  ;; @say {?o}: cancel the permit for {?p}
  (:action cancel-permit
    :parameters (?o - operator ?p - plant)
    :precondition (and (authorised ?o ?p) (permit ?p)
                       (forall (?f - fitter) (not (signed-on ?f ?p))))
    :effect (not (permit ?p)))

  ;; @say {?o}: remove the earths from {?p}
  (:action remove-earths
    :parameters (?o - operator ?p - plant)
    :precondition (and (authorised ?o ?p) (earthed ?p) (not (permit ?p)))
    :effect (not (earthed ?p)))

  ;; @say {?o}: unlock and close isolator {?i}
  (:action close-isolator
    :parameters (?o - operator ?i - isolator ?p - plant)
    :precondition (and (authorised ?o ?p) (isolates ?i ?p) (locked-open ?i)
                       (forall (?q - plant)
                         (imply (isolates ?i ?q) (and (not (earthed ?q)) (not (in-service ?q))))))
    :effect (and (not (locked-open ?i))
                 (forall (?q - plant) (when (isolates ?i ?q) (not (proved-dead ?q))))))

  ;; @say {?o}: close the breaker of {?p}
  (:action close-breaker
    :parameters (?o - operator ?p - plant)
    :precondition (and (authorised ?o ?p) (not (in-service ?p))
                       (forall (?i - isolator) (imply (isolates ?i ?p) (not (locked-open ?i)))))
    :effect (in-service ?p)))
