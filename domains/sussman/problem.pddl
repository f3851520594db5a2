;; The Sussman anomaly: whichever goal is finished first must be undone for the other, so the
;; steps for the two goals have to interleave. Three steps.
;;
;;                  A
;;     C      ->    B
;;     A  B         C
(define (problem anomaly)
  (:domain blocks)
  (:objects A B C)
  (:init (on C A) (on-table A) (on-table B) (clear B) (clear C))
  (:goal (and (on A B) (on B C))))
