;; Three steps. The two removals may go in either order.
(define (problem change)
  (:domain tire)
  (:init (at flat axle) (at spare trunk))
  (:goal (at spare axle)))
