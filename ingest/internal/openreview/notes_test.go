package openreview

import (
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"vera/internal/store"
	"vera/internal/testenv"
)

func TestRecordedNotes(t *testing.T) {
	for name, want := range map[string]struct {
		notes, papers int
		first         string
	}{
		"v2-search.json":      {5, 5, "PAGED: A Benchmark for Procedural Graphs Extraction from Documents"},
		"v1-submissions.json": {2, 2, "Targeted Dropout"},
		"v1-forum.json":       {6, 0, ""},
	} {
		content, err := os.ReadFile(testenv.Literature(t, "samples/openreview/"+name))
		if err != nil {
			t.Fatal(err)
		}
		page, _ := parsePage(content)
		papers, err := ParseNotes(content)
		if err != nil || len(page.Notes) != want.notes || len(papers) != want.papers || len(papers) > 0 && papers[0].Title != want.first {
			t.Errorf("%s: got %d notes, the papers %+v and %v; want %+v", name, len(page.Notes), papers, err, want)
		}
	}
}

// One made-up paper, as each API would send it.
const (
	noteV1 = `{"notes":[{"id":"a","forum":"a","cdate":1735689600000,"content":{"title":"Mail\n Agents","abstract":"Write to ada@mail.example now.",` +
		`"authors":["Ada Example <ada@mail.example>","bo@mail.example","Anonymous"],"pdf":"https://arxiv.org/pdf/2501.00001v2"}}]}`
	noteV2 = `{"notes":[{"id":"a","forum":"a","cdate":1,"odate":1735689600000,"externalIds":["arxiv:2501.00001"],"content":{` +
		`"title":{"value":"Mail Agents"},"abstract":{"value":"Write to ada@mail.example now."},"authors":{"value":[{"fullname":"Ada Example"}]},` +
		`"decision":{"value":7}}},{"id":"b","forum":"b","ddate":1,"content":{"title":{"value":"Deleted"}}}]}`
)

func TestBothAPIsGiveOnePaper(t *testing.T) {
	want := []store.Paper{{
		ID: "2501.00001", Title: "Mail Agents", Abstract: "Write to [address] now.", Authors: []string{"Ada Example"},
		Published: "2025-01-01", Keys: []string{"openreview:a"},
	}}
	for _, reply := range []string{noteV1, noteV2} {
		got, err := ParseNotes([]byte(reply))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("error %v, papers differ: %s", err, diff)
		}
	}
}

func TestRepliesThatAreNoNotes(t *testing.T) {
	for reply, words := range map[string]string{
		noteV1[:40]: "not a whole list",
		`{}`:        `no "notes"`,
		`{"name":"RateLimitError","message":"made up"}`: "RateLimitError made up",
		`{"notes":[{"id":"a"}]}`:                        "no title",
	} {
		if _, err := ParseNotes([]byte(reply)); !strings.Contains(fmt.Sprint(err), words) {
			t.Errorf("%s: got %v", reply, err)
		}
	}
}

// A paper has an id, a title, its forum and a true date, and no author is an address.
func FuzzNotes(f *testing.F) {
	f.Add([]byte(noteV1))
	f.Add([]byte(noteV2))
	f.Fuzz(func(t *testing.T, content []byte) {
		papers, err := ParseNotes(content)
		if err != nil && len(papers) > 0 {
			t.Fatalf("got %+v and %v", papers, err)
		}
		for _, p := range papers {
			_, err := time.Parse(time.DateOnly, p.Published)
			hasForum := slices.ContainsFunc(p.Keys, func(key string) bool { return strings.HasPrefix(key, store.OpenReviewPrefix) })
			if p.ID == "" || p.Title == "" || !hasForum || err != nil && p.Published != "" || strings.Count(p.Text(), "\n") != 1 ||
				slices.ContainsFunc(p.Authors, address().MatchString) {
				t.Errorf("got %+v", p)
			}
		}
	})
}

// venues give the id in each, or "".
var venues = map[string]string{
	" ICLR.cc/2024/Conference/ ":                                         "ICLR.cc/2024/Conference",
	"https://openreview.net/group?id=ICLR.cc%2F2024%2FConference#accept": "ICLR.cc/2024/Conference",
	"openreview.net/group/?referrer=%zz&id=TMLR":                         "TMLR",
	"ICLR.cc/2013/conference/-/submission":                               "ICLR.cc/2013/conference/-/submission",
	"https://openreview.net/forum?id=a":                                  "",
	"https://openreview.net/group":                                       "",
	"TMLR\v/ ":                                                           "TMLR",
	"ICLR 2024":                                                          "",
}

func TestVenueID(t *testing.T) {
	for given, want := range venues {
		if got := VenueID(given); got != want {
			t.Errorf("%q: got %q, want %q", given, got, want)
		}
	}
}

// A venue has one id, whether that or its group's URL is given, so that both continue the same crawl.
func FuzzVenueID(f *testing.F) {
	for given := range venues {
		f.Add(given)
	}
	f.Fuzz(func(t *testing.T, given string) {
		id := VenueID(given)
		if again, linked := VenueID(id), VenueID("https://openreview.net/group?id="+url.QueryEscape(id)); again != id || linked != id {
			t.Errorf("%q gives %q, and that gives %q and %q", given, id, again, linked)
		}
	})
}
