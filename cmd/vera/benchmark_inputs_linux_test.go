package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"vera/internal/testenv"
	"vera/internal/tree"
)

// dialects writes n copies of the corpus. Each has its own ids and titles, and its own spelling of every word that fewer than
// one paper in a hundred has. So the words to stem and the terms to mine grow with the copies, as they do with new papers.
func dialects(b *testing.B, n int) string {
	type paper struct {
		ID        string   `json:"id"`
		Title     string   `json:"title"`
		Abstract  string   `json:"abstract"`
		Authors   []string `json:"authors"`
		Published string   `json:"published"`
	}
	corpus, err := os.ReadFile(testenv.Literature(b, "agent-safety.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	var papers []paper
	word, having := regexp.MustCompile(`[A-Za-z]{4,}`), map[string]int{}
	for line := range bytes.Lines(corpus) {
		var p paper
		if err := json.Unmarshal(line, &p); err != nil {
			b.Fatal(err)
		}
		seen := map[string]bool{}
		for _, w := range word.FindAllString(strings.ToLower(p.Title+" "+p.Abstract), -1) {
			if !seen[w] {
				seen[w], having[w] = true, having[w]+1
			}
		}
		papers = append(papers, p)
	}
	return streamed(b, func(emit func(any)) {
		for dialect := range n {
			// The first letter and the ending stay, for acronyms and inflection.
			respell := func(w string) string {
				letter := rune('a' + dialect)
				if having[strings.ToLower(w)]*100 >= len(papers) {
					return w
				} else if unicode.IsUpper(rune(w[1])) {
					letter = unicode.ToUpper(letter)
				}
				return w[:1] + string(letter) + w[1:]
			}
			for i, p := range papers {
				p.ID = fmt.Sprintf("%d01.%05d", 15+dialect, i+1)
				p.Title = fmt.Sprint(word.ReplaceAllStringFunc(p.Title, respell), ", Part ", dialect+1)
				p.Abstract = word.ReplaceAllStringFunc(p.Abstract, respell)
				emit(p)
			}
		}
	})
}

// moreLeaves writes the edits that give the shipped taxonomy scale times the triples of leaves: twice the attacks, twice the
// environments, and the risks for the rest. Each new leaf needs and offers what its original does, and has no part.
func moreLeaves(b *testing.B, scale int) string {
	release, err := tree.Shipped()
	if err != nil {
		b.Fatal(err)
	}
	leaves := map[string][]tree.Entry{}
	for _, leaf := range release.Tree.Leaves() {
		leaves[leaf.Axis] = append(leaves[leaf.Axis], leaf)
	}
	type edit struct {
		Op           string   `json:"op"`
		Axis         string   `json:"axis"`
		Parent       string   `json:"parent"`
		Name         string   `json:"name"`
		Capabilities []string `json:"capabilities"`
		Access       string   `json:"access"`
	}
	twice := min(scale, 2)
	return streamed(b, func(emit func(any)) {
		for _, axis := range tree.Axes {
			have := len(leaves[axis])
			want := have * twice
			if axis == tree.Risk {
				want = have * scale / (twice * twice)
			}
			for i := have; i < want; i++ {
				leaf := leaves[axis][i%have]
				emit(edit{tree.Create, axis, leaf.Parent, fmt.Sprintf("%s, sort %d", leaf.Name, i/have), leaf.Capabilities, leaf.Access})
			}
		}
	})
}

// streamed writes a file of JSON lines without holding it, since this process's memory counts toward its children's.
func streamed(b *testing.B, write func(emit func(any))) string {
	file, err := os.CreateTemp(b.TempDir(), "*.jsonl")
	if err != nil {
		b.Fatal(err)
	}
	out := bufio.NewWriter(file)
	write(func(v any) { err = errors.Join(err, json.NewEncoder(out).Encode(v)) })
	if err := errors.Join(err, out.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}
