;; Books made-up transfers between accounts, in persistent maps, and sums them up.
(defn transfers [seed]
  (for [n (range 20000)]
    {:from (str "account-" (mod (* n seed) 499)) :to (str "account-" (mod (+ n seed) 503)) :amount (mod (* n 31) 1000)}))

(defn book [balances {:keys [from to amount]}]
  (-> balances (update from (fnil - 0) amount) (update to (fnil + 0) amount)))

(defn summary [seed]
  (let [all (transfers seed)
        richest (->> (reduce book {} all) (sort-by (juxt (comp - val) key)) (take 2))
        sizes (->> all (group-by #(quot (:amount %) 250)) (map (fn [[size group]] [size (count (set (map :to group)))])))]
    [richest (into (sorted-map) sizes)]))

(doseq [seed (range 1 (inc (Long/parseLong (first *command-line-args*))))]
  (println (summary seed)))
