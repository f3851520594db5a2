;; Two steps: eat, then bake.
(define (problem have-and-eat)
  (:domain cake)
  (:objects cake)
  (:init (have cake))
  (:goal (and (have cake) (eaten cake))))
