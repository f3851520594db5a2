;; An Earth-observing spacecraft takes its observations and sends them down in one ground pass.
;; The attitude, the instruments, the recorder, the radio and the ground station work in parallel.
;; Two rules tie them together: the spacecraft points one way at a time, and the battery cannot
;; feed the transmitter while any instrument is on.
(define (domain spacecraft)
  (:requirements :typing :equality :negative-preconditions :universal-preconditions
                 :conditional-effects)
  (:types attitude instrument recorder radio station - subsystem
          target)
  (:constants Sun - target)

  (:predicates
    ;; @say the spacecraft points at {?t}
    ;; @say-not the spacecraft points away from {?t}
    (pointing ?t - target)
    ;; @say {?i} is on
    ;; @say-not {?i} is off
    (powered ?i - instrument)
    ;; @say {?i} is at working temperature
    (cold ?i - instrument)
    ;; @say the cover of {?i} is open
    ;; @say-not the cover of {?i} is closed
    (uncovered ?i - instrument)
    ;; @say {?i} is calibrated
    (calibrated ?i - instrument)
    ;; @say {?i} is calibrated on {?t}
    (reference ?i - instrument ?t - target)
    ;; @say {?i} holds raw data of {?t}
    (buffered ?i - instrument ?t - target)
    ;; @say {?r} has free space
    (has-space ?r - recorder)
    ;; @say the {?i} data of {?t} is stored
    (stored ?i - instrument ?t - target)
    ;; @say {?r} is on
    ;; @say-not {?r} is off
    (transmitting ?r - radio)
    ;; @say {?s} has the orbit prediction
    (briefed ?s - station)
    ;; @say the dish at {?s} is tracking
    (tracking ?s - station)
    ;; @say {?s} is seen towards {?t}
    (seen-at ?s - station ?t - target)
    ;; @say {?s} has locked on to {?r}
    (locked ?s - station ?r - radio)
    ;; @say the {?i} data of {?t} is on the ground
    (received ?i - instrument ?t - target))

  ;; @say Slew from {?from} to {?to}
  (:action slew
    :parameters (?a - attitude ?from ?to - target)
    :precondition (and (pointing ?from) (not (= ?from ?to)) (not (= ?to Sun)))
    :effect (and (not (pointing ?from)) (pointing ?to)))

  ;; Sunlight would blind an instrument.
  ;; @say Slew from {?from} back to the Sun
  (:action slew-to-sun
    :parameters (?a - attitude ?from - target)
    :precondition (and (pointing ?from) (not (= ?from Sun))
                       (forall (?i - instrument) (not (uncovered ?i))))
    :effect (and (not (pointing ?from)) (pointing Sun)))

  ;; @say Switch {?i} on
  (:action switch-on
    :parameters (?i - instrument)
    :precondition (and (not (powered ?i)) (forall (?r - radio) (not (transmitting ?r))))
    :effect (powered ?i))

  ;; @say Cool the detector of {?i}
  (:action cool
    :parameters (?i - instrument)
    :precondition (powered ?i)
    :effect (cold ?i))

  ;; @say Open the cover of {?i}
  (:action open-cover
    :parameters (?i - instrument)
    :precondition (and (powered ?i) (not (pointing Sun)))
    :effect (uncovered ?i))

  ;; @say Calibrate {?i} on {?t}
  (:action calibrate
    :parameters (?i - instrument ?t - target)
    :precondition (and (cold ?i) (uncovered ?i) (reference ?i ?t) (pointing ?t))
    :effect (calibrated ?i))

  ;; @say Observe {?t} with {?i}
  (:action observe
    :parameters (?i - instrument ?t - target)
    :precondition (and (calibrated ?i) (uncovered ?i) (pointing ?t))
    :effect (buffered ?i ?t))

  ;; @say Close the cover of {?i}
  (:action close-cover
    :parameters (?i - instrument)
    :precondition (and (powered ?i) (uncovered ?i))
    :effect (not (uncovered ?i)))

  ;; What is still in the instrument's buffer is lost.
  ;; @say Switch {?i} off
  (:action switch-off
    :parameters (?i - instrument)
    :precondition (and (powered ?i) (not (uncovered ?i)))
    :effect (and (not (powered ?i)) (not (cold ?i)) (not (calibrated ?i))
                 (forall (?t - target) (not (buffered ?i ?t)))))

  ;; @say Erase the last pass from {?r}
  (:action erase
    :parameters (?r - recorder)
    :effect (has-space ?r))

  ;; @say Compress and store the {?i} data of {?t}
  (:action store
    :parameters (?r - recorder ?i - instrument ?t - target)
    :precondition (and (buffered ?i ?t) (has-space ?r))
    :effect (stored ?i ?t))

  ;; @say Send the orbit prediction to {?s}
  (:action brief
    :parameters (?s - station)
    :effect (briefed ?s))

  ;; @say Start tracking with the dish at {?s}
  (:action track
    :parameters (?s - station)
    :precondition (briefed ?s)
    :effect (tracking ?s))

  ;; @say Switch {?r} on
  (:action start-transmitter
    :parameters (?r - radio)
    :precondition (forall (?i - instrument) (not (powered ?i)))
    :effect (transmitting ?r))

  ;; @say Lock {?s} on to {?r}
  (:action lock-on
    :parameters (?s - station ?r - radio ?t - target)
    :precondition (and (tracking ?s) (transmitting ?r) (seen-at ?s ?t) (pointing ?t))
    :effect (locked ?s ?r))

  ;; @say Send down the {?i} data of {?t}
  (:action downlink
    :parameters (?r - radio ?s - station ?at - target ?i - instrument ?t - target)
    :precondition (and (locked ?s ?r) (seen-at ?s ?at) (pointing ?at) (stored ?i ?t))
    :effect (received ?i ?t))

  ;; @say Switch {?r} off
  (:action stop-transmitter
    :parameters (?r - radio)
    :precondition (transmitting ?r)
    :effect (and (not (transmitting ?r)) (forall (?s - station) (not (locked ?s ?r))))))
