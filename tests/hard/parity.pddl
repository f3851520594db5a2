; Each free move flips two lamps, so an odd number of lamps can never all be lit that way. No
; estimate or mutex sees this, and there are 2^40 states: a search runs until it is stopped.
; With --ignore-precondition licensed a dear plan is found at once, but never proven cheapest.
(define (domain lamps)
  (:requirements :adl :action-costs)
  (:types lamp)
  (:predicates (lit ?l - lamp) (licensed))
  (:functions (total-cost))
  (:action light-two :parameters (?a ?b - lamp)
    :precondition (and (not (= ?a ?b)) (not (lit ?a)) (not (lit ?b)))
    :effect (and (lit ?a) (lit ?b)))
  (:action move-light :parameters (?a ?b - lamp)
    :precondition (and (lit ?a) (not (lit ?b)))
    :effect (and (not (lit ?a)) (lit ?b)))
  (:action light-one :parameters (?a - lamp)
    :precondition (licensed)
    :effect (and (lit ?a) (increase (total-cost) 1))))

(define (problem odd) (:domain lamps)
  (:objects a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9
            c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 e0 - lamp)
  (:init)
  (:goal (forall (?l - lamp) (lit ?l)))
  (:metric minimize (total-cost)))
