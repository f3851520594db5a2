; It has nearly 20^8 ground actions, all reachable: grounding runs until it is stopped.
(define (domain vast)
  (:requirements :equality :negative-preconditions)
  (:predicates (seen ?a ?b ?c ?d ?e ?f ?g ?h) (done))
  (:action see :parameters (?a ?b ?c ?d ?e ?f ?g ?h)
    :precondition (not (= ?a ?h)) :effect (seen ?a ?b ?c ?d ?e ?f ?g ?h))
  (:action finish :parameters (?a ?b ?c ?d ?e ?f ?g ?h)
    :precondition (seen ?a ?b ?c ?d ?e ?f ?g ?h) :effect (done)))

(define (problem vast) (:domain vast)
  (:objects a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9)
  (:init)
  (:goal (done)))
