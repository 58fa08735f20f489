;; The primes below 2,000, counted by their last digit.
(defn prime? [n] (not-any? #(zero? (mod n %)) (take-while #(<= (* % %) n) (iterate inc 2))))
(println (into (sorted-map) (frequencies (map #(mod % 10) (filter prime? (range 2 2000))))))
