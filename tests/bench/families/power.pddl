; Power flows through closed switches. A node can be repaired only while it is dead.
(define (domain power)
  (:requirements :adl :derived-predicates)
  (:predicates (source ?n) (line ?a ?b) (closed ?a ?b) (live ?n) (repaired ?n))
  (:derived (live ?n) (or (source ?n) (exists (?m) (and (closed ?m ?n) (live ?m)))))
  (:action open :parameters (?a ?b) :precondition (closed ?a ?b) :effect (not (closed ?a ?b)))
  (:action close :parameters (?a ?b) :precondition (line ?a ?b) :effect (closed ?a ?b))
  (:action repair :parameters (?n) :precondition (not (live ?n)) :effect (repaired ?n)))
