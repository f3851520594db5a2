;; A transformer and a feeder are serviced in one outage, by two operators and two crews of fitters.
;; The test crew is needed on both. Try `--lanes crew`.
(define (problem spring-outage)
  (:domain isolation)
  (:objects HV-operator LV-operator - operator
            Plant-crew Test-crew - fitter
            Transformer-1 Feeder-4 - plant
            Q11 Q12 Q41 - isolator
            oil-change insulation-test - job)
  (:init (authorised HV-operator Transformer-1) (authorised LV-operator Feeder-4)
         (trained Plant-crew oil-change) (trained Test-crew insulation-test)
         (isolates Q11 Transformer-1) (isolates Q12 Transformer-1) (isolates Q41 Feeder-4)
         (due oil-change Transformer-1) (due insulation-test Transformer-1)
         (due insulation-test Feeder-4)
         (in-service Transformer-1) (in-service Feeder-4))
  (:goal (and (done oil-change Transformer-1) (done insulation-test Transformer-1)
              (done insulation-test Feeder-4)
              (in-service Transformer-1) (in-service Feeder-4))))
