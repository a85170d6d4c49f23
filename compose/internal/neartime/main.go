// Command neartime times the search for near-duplicates that compose uses, for perf/dedup.py.
// It reads a JSON list of texts, and writes their words, the pairs that are alike, and the times.
package main

import (
	"encoding/json"
	"log"
	"os"
	"time"

	"vera/compose/internal/near"
	"vera/compose/internal/words"
)

type result struct {
	Threshold     [2]int     `json:"threshold"`
	Words         [][]string `json:"words"`
	Pairs         [][2]int   `json:"pairs"`
	Compared      int        `json:"compared"`
	WordsSeconds  float64    `json:"words_seconds"`
	SearchSeconds float64    `json:"search_seconds"`
}

func main() {
	var texts []string
	if err := json.NewDecoder(os.Stdin).Decode(&texts); err != nil {
		log.Fatal(err)
	}
	r := result{Threshold: [2]int{near.Reworded.Shared, near.Reworded.Of}, Pairs: [][2]int{}}

	start, stemmer := time.Now(), words.Stemmer{}
	for _, text := range texts {
		r.Words = append(r.Words, stemmer.Of(text))
	}
	r.WordsSeconds = time.Since(start).Seconds()

	start, index := time.Now(), near.New(near.Reworded)
	for i, set := range r.Words {
		for _, earlier := range index.Like(set) {
			r.Pairs = append(r.Pairs, [2]int{earlier, i})
		}
		index.Add(set)
	}
	r.SearchSeconds, r.Compared = time.Since(start).Seconds(), index.Compared()

	if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
		log.Fatal(err)
	}
}
