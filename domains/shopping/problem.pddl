;; Six steps. The milk and the bananas may be bought in either order.
(define (problem errands)
  (:domain shopping)
  (:objects Home Supermarket Hardware-Store - place
            milk bananas drill - item)
  (:init (at Home)
         (sells Supermarket milk) (sells Supermarket bananas) (sells Hardware-Store drill))
  (:goal (and (have milk) (have bananas) (have drill) (at Home))))
