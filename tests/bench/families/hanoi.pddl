; The towers of Hanoi.
(define (domain hanoi)
  (:requirements :strips :typing)
  (:predicates (on ?disc ?below) (clear ?x) (fits ?disc ?below))
  (:action move :parameters (?disc ?from ?to)
    :precondition (and (on ?disc ?from) (clear ?disc) (clear ?to) (fits ?disc ?to))
    :effect (and (not (on ?disc ?from)) (not (clear ?to)) (on ?disc ?to) (clear ?from))))
