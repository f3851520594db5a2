;; 26 moves. The Manhattan distance is 18, and 8 tiles are misplaced.
;;
;;      a b c        a b c
;;   1  7 2 4     1  . 1 2
;;   2  5 . 6     2  3 4 5
;;   3  8 3 1     3  6 7 8
(define (problem scramble)
  (:domain eight-puzzle)
  (:objects t1 t2 t3 t4 t5 t6 t7 t8 - tile
            a1 b1 c1 a2 b2 c2 a3 b3 c3 - square)
  (:init
    (on t7 a1) (on t2 b1) (on t4 c1)
    (on t5 a2) (on t6 c2)
    (on t8 a3) (on t3 b3) (on t1 c3)
    (blank b2)
    (adjacent a1 b1) (adjacent a1 a2)
    (adjacent b1 c1) (adjacent b1 b2) (adjacent b1 a1)
    (adjacent c1 c2) (adjacent c1 b1)
    (adjacent a2 b2) (adjacent a2 a3) (adjacent a2 a1)
    (adjacent b2 c2) (adjacent b2 b3) (adjacent b2 a2) (adjacent b2 b1)
    (adjacent c2 c3) (adjacent c2 b2) (adjacent c2 c1)
    (adjacent a3 b3) (adjacent a3 a2)
    (adjacent b3 c3) (adjacent b3 a3) (adjacent b3 b2)
    (adjacent c3 b3) (adjacent c3 c2))
  (:goal (and
    (on t1 b1) (on t2 c1)
    (on t3 a2) (on t4 b2) (on t5 c2)
    (on t6 a3) (on t7 b3) (on t8 c3))))
