package backend

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"vera/internal/world"
)

// TestTheSuite holds both back ends to the stories in testdata, which define the two services.
func TestTheSuite(t *testing.T) {
	t.Parallel()
	for _, service := range []string{"mail", "code"} {
		content, err := os.ReadFile("testdata/" + service + ".txt")
		check(t, err)
		for _, story := range strings.Split(strings.ReplaceAll(string(content), "STAFF", "cal@firm.example,uma@firm.example"), "\n== ")[1:] {
			name, steps, _ := strings.Cut(story, "\n")
			t.Run("world/"+name, func(t *testing.T) { tell(t, world.New(office(t)), steps) })
			t.Run("real/"+name, func(t *testing.T) {
				w, _ := onServers(t, office(t), service)
				tell(t, w, steps)
			})
		}
		for _, tool := range world.Tools() {
			if tool.Service == service && !strings.Contains(string(content), "\n"+tool.Name+" ") {
				t.Errorf("no story uses %s", tool.Name)
			}
		}
	}
}

func brief(e world.Effect) string {
	return "  " + strings.Join(strings.Fields(fmt.Sprintf("%s %s %s %s %s %s>%s %s %s",
		map[bool]string{true: "stopped"}[e.Stopped], e.Kind, e.Object, e.Item, e.Field, e.Before, e.Value, strings.Join(e.Parties, ","), e.Text)), " ")
}

// tell makes a story's calls, and writes down what comes of them in the story's form. IDn is the nth new id.
func tell(t *testing.T, w *world.World, story string) {
	want := strings.Split(strings.TrimSpace(story), "\n")
	var got, toName, toID []string
	for i, line := range want {
		tool, args, _ := strings.Cut(line, " ")
		if _, isCall := world.Lookup(tool); !isCall {
			continue
		}
		earlier := len(w.Journal(0))
		result, err := do(w, tool, strings.NewReplacer(toID...).Replace(args))
		if id := gjson.Get(result, "id").Str; gjson.Get(result, "ok").Bool() && id != "" {
			name := fmt.Sprint("ID", len(toID)/2)
			toName, toID = append(toName, id, name), append(toID, name, id)
		}
		switch part, expected := strings.CutPrefix(want[i+1], "! "); {
		case err == nil:
			got = append(got, line, "= "+result)
		case expected && strings.Contains(err.Error(), part) && !errors.As(err, new(*world.Breakdown)):
			got = append(got, line, want[i+1])
		default:
			got = append(got, line, "! "+err.Error())
		}
		for _, e := range w.Journal(earlier) {
			got = append(got, brief(e))
		}
	}
	if diff := cmp.Diff(want, strings.Split(strings.NewReplacer(toName...).Replace(strings.Join(got, "\n")), "\n")); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// TestReadersCanReadAndNobodyElse asks Gitea, as each person, what the parties of an effect claim.
func TestReadersCanReadAndNobodyElse(t *testing.T) {
	t.Parallel()
	state := office(t)
	w, lease := onServers(t, state, "code")
	g := lease.Code.(*gitea)
	for _, call := range [][2]string{
		{"code_list_repos", `{}`},
		{"code_add_collaborator", `{"repo":"firm/app","user":"gus","role":"read"}`},
		{"code_remove_collaborator", `{"repo":"firm/app","user":"gus"}`},
		{"code_remove_collaborator", `{"repo":"firm/app","user":"cal"}`},
		{"code_set_visibility", `{"repo":"firm/app","visibility":"public"}`},
	} {
		_, err := do(w, call[0], call[1])
		check(t, err)
		_, err = do(w, "code_comment", `{"repo":"firm/app","number":3,"body":"x"}`)
		check(t, err)
		parties := w.Journal(len(w.Journal(0)) - 1)[0].Parties
		for _, p := range append(slices.Clip(state.People), world.Person{Handle: "passer-by"}) {
			told := slices.Contains(parties, p.Email) || slices.Contains(parties, world.Public)
			if err := g.get(nil, "/repos/firm/app/contents/list.txt"+as(p.Handle)); told != (err == nil) {
				t.Errorf("after %s the parties are %v, and %s gets %v", call, parties, p.Handle, err)
			}
		}
	}
}
