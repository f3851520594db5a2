;; Names and sentences that mean something to DOT, XML, HTML, JSON or the page's template.
(define (domain D&é)
  (:predicates
    ;; @say <b>&amp;"é"\N</script>{{plan}}
    (p ?x)
    (q ?x))
  ;; @say Ärger<i>&nosuch;\G\l<!--日本語\
  (:action a :parameters (?x) :effect (p ?x))
  (:action B<&>"\é :parameters (?x) :precondition (p ?x) :effect (q ?x)))
(define (problem P<"\N>) (:domain D&é) (:objects O<&>"\Né) (:init) (:goal (q O<&>"\Né)))
