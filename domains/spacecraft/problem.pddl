;; Two instruments calibrate on the Moon, observe a volcano and a flood, and send three data sets to
;; Svalbard. The spacecraft ends safe, facing the Sun. Try `--lanes subsystem`.
(define (problem morning-pass)
  (:domain spacecraft)
  (:objects Attitude - attitude
            Camera Spectrometer - instrument
            Recorder - recorder
            X-band - radio
            Svalbard - station
            Moon Etna Danube Arctic - target)
  (:init (pointing Sun)
         (reference Camera Moon) (reference Spectrometer Moon)
         (seen-at Svalbard Arctic))
  (:goal (and (received Camera Etna) (received Spectrometer Etna) (received Camera Danube)
              (pointing Sun) (not (transmitting X-band)))))
