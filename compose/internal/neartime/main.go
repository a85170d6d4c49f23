//go:build unix

// Command neartime times the search for near-duplicates that compose uses, for perf/dedup.py.
// It reads a JSON list of texts, and writes their words, the pairs that are alike, and the CPU times.
package main

import (
	"encoding/json"
	"log"
	"os"
	"syscall"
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

// cpuSeconds counts all threads, so the garbage collector too.
func cpuSeconds() float64 {
	var used syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
		log.Fatal(err)
	}
	return time.Duration(used.Utime.Nano() + used.Stime.Nano()).Seconds()
}

func main() {
	var texts []string
	if err := json.NewDecoder(os.Stdin).Decode(&texts); err != nil {
		log.Fatal(err)
	}
	r := result{Threshold: [2]int{near.Reworded.Shared, near.Reworded.Of}, Pairs: [][2]int{}}

	start, stemmer := cpuSeconds(), words.Stemmer{}
	for _, text := range texts {
		r.Words = append(r.Words, stemmer.Of(text))
	}
	r.WordsSeconds = cpuSeconds() - start

	start, index := cpuSeconds(), near.New(near.Reworded)
	for i, text := range r.Words {
		set := index.Set(text)
		for _, earlier := range index.Like(set) {
			r.Pairs = append(r.Pairs, [2]int{earlier, i})
		}
		index.Add(set)
	}
	r.SearchSeconds, r.Compared = cpuSeconds()-start, index.Compared()

	if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
		log.Fatal(err)
	}
}
