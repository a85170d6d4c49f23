package ingest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"vera/internal/store"
)

const clean = `{"id":"2601.00010","title":"Café Agents","abstract":"We attack LLM agents.","authors":["Zoë Roe","Al Doe"],"published":"2026-01-25"}
{"title":"Tides","abstract":"We measure tides."}
`

func ingested(t *testing.T, content string) ([]store.Paper, Summary) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "papers.jsonl"), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	workspace := t.TempDir()
	sum, err := Run(t.Context(), Options{Workspace: workspace, Sources: []string{dir}})
	if err != nil {
		t.Fatal(err)
	}
	papers, err := store.View(workspace, (*store.Store).Papers)
	if err != nil {
		t.Fatal(err)
	}
	return papers, sum
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	encoded := func(e encoding.Encoding) string {
		s, err := e.NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	want := []store.Paper{
		{ID: "2601.00010", Title: "Café Agents", Abstract: "We attack LLM agents.", Authors: []string{"Zoë Roe", "Al Doe"}, Published: "2026-01-25"},
		{ID: store.ContentID("tides", "we measure  tides"), Title: "Tides", Abstract: "We measure tides.", Authors: []string{}},
	}
	for name, content := range map[string]string{
		"clean":               clean,
		"byte-order mark":     "\ufeff" + clean,
		"CRLF":                with("\n", "\r\n"),
		"CR":                  with("\n", "\r"),
		"blank lines":         "\n" + with("\n", "\n \n"),
		"no last line end":    strings.TrimSpace(clean),
		"fence and comment":   "```json\n# mine\n" + clean + "```\n",
		"UTF-16":              encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 with no mark": encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"Windows-1252":        encoded(charmap.Windows1252),
		"decomposed accents":  with("é", "e\u0301"),
		"other keys":          with(`"abstract"`, `"Summary"`, `"id"`, `"arXiv ID"`),
		"id as a number":      with(`"2601.00010"`, "2601.0001"),
		"authors as text":     with(`["Zoë Roe","Al Doe"]`, `"Zoë Roe and Al Doe"`),
		"day first":           with("2026-01-25", "25.01.2026"),
		"twice over":          clean + clean,
	} {
		t.Run(name, func(t *testing.T) {
			got, sum := ingested(t, content)
			if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(store.Relevance{})); diff != "" || sum.Added != 2 || sum.Failed != 0 {
				t.Errorf("summary %+v, papers differ: %s", sum, diff)
			}
		})
	}
}

func TestAmbiguousDateStaysAsWritten(t *testing.T) {
	if papers, _ := ingested(t, strings.Replace(clean, "2026-01-25", "01/02/2026", 1)); papers[0].Published != "01/02/2026" {
		t.Errorf("got %q", papers[0].Published)
	}
}

func TestOversizedPaperCostsOnlyItself(t *testing.T) {
	large := func(n int) string { return `{"title":"T","abstract":"` + strings.Repeat("<", n) + "\"}\r\n" }
	papers, sum := ingested(t, large(2<<20-100)+large(3<<20)+clean)
	if len(papers) != 3 || sum.Failed != 1 || sum.Failures[0].Line != 2 {
		t.Errorf("got %d papers and %+v; want 3 and a failure on line 2", len(papers), sum)
	}
}
