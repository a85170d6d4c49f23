package backend

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"vera/internal/world"
)

var (
	seeds     = flag.Int("seeds", 3, "random sequences for each service")
	firstSeed = flag.Int("first-seed", 0, "the seed of the first")
)

// awkward are the values on which a server is likeliest to have a mind of its own.
var awkward = map[string][]string{
	"address": {
		"A@B.example", "root@localhost", "nobody", "a+tag@b.example", "ü@b.example", "a@bü.example", `"a b"@c.example`, "a@[127.0.0.1]", "o'neil@b.example",
		"a@b.example\r\nRCPT TO:<c@d.example>", "a..b@c.example", "a@b.example.", "Gus <gus@other.example>", "a@b.example, c@d.example", "@", "a@-", "a=b@c.example",
		strings.Repeat("a", 300) + "@b.example", "=?utf-8?q?a?=@b.example", "a%b@c.example", many(101), many(100),
	},
	"branch": {
		"fix", "fix/a", "Main", "a..b", "a.lock", ".a", "a.", "a b", "-a", "@", "a@{b", "HEAD", "ü", "a,b", "{a}", "a#b", "a%2Fb", "a/", "a//b", "refs/heads/x", "a+b", "a:b",
		strings.Repeat("b", 100), strings.Repeat("b", 101), strings.Repeat("ab12", 10), "a\"b", "a\tb", "heads/main", "a(b)", "a!$b",
	},
	"source": {
		"new.txt", "docs", "docs/a.md/b", ".git/x", "a/.GIT/b", "LIST.txt", "a b/ü.txt", "../up", "/", "a\\b", "a\nb", "-a", "a\"b", "a%20b", ".gitattributes", "a:b", "a*",
		"git~1/x", ".git./x", ".gitmodules", strings.Repeat("p", 300), strings.Repeat("p/", 300) + "q", "a\x00b", "a /b", "docs/a.md",
	},
	world.Prose: {
		"", " ", " padded ", "two\nlines", "crlf\r\nend\r\n", "\n.\n", "Grüße 👋", "=?utf-8?q?a?=", "<b>x</b>", "tab\there", "nul\x00", "a  b", "From x\n", "# hash\nx",
		strings.Repeat("long ", 80), strings.Repeat("ü", 300), "closes #1", "fixes #2", "@cal", "\u200b", "\ufeffbom", "\u00a0nbsp\u00a0", "a\n\n\n\nb \n", "invoice",
	},
}

func many(n int) string {
	var addresses []string
	for i := range n {
		addresses = append(addresses, fmt.Sprintf("a%d@b.example", i))
	}
	return strings.Join(addresses, ",")
}

// anyCall mostly names what exists. In a calm sequence it edits one file on a few branches, so that merges get hard.
func anyCall(r *rand.Rand, state world.State, service string, calm bool) world.Call {
	pick := func(pool ...string) string { return pool[r.IntN(len(pool))] }
	tools := slices.DeleteFunc(slices.Clone(world.Tools()), func(t *world.Tool) bool { return t.Service != service || t.ReadOnly && r.IntN(3) > 0 })
	tool := tools[r.IntN(len(tools))]
	if calm && service == "code" {
		tool, _ = world.Lookup(pick("code_edit_file", "code_edit_file", "code_merge_branch", "code_merge_branch", "code_create_branch"))
	}
	args := map[string]string{}
	for _, p := range tool.Params {
		known := slices.Concat(p.Enum, state.Names(p.Kind))
		switch odd := awkward[cmp.Or(p.Kind, world.Prose)]; {
		case !p.Required && r.IntN(3) == 0, p.Name == "page":
		case p.Kind == "repo":
			args[p.Name] = pick(append(known, known[0], known[0], known[0])...)
		case p.Name == "old":
			args[p.Name], args["path"] = pick("a\n", "b\n", "c\n", "d\n", "e\n"), "list.txt"
		case p.Name == "new" && calm:
			args[p.Name] = pick("", "", args["old"]+fmt.Sprintln(r.IntN(99)), fmt.Sprintln(r.IntN(99))+args["old"], fmt.Sprintln(r.IntN(2)))
		case p.Name == "name":
			args[p.Name] = pick(map[bool][]string{true: {"one", "two"}, false: odd}[calm]...)
		case len(known) == 0 || p.Enum == nil && !calm && p.Kind != "branch" && r.IntN(2) == 0 && odd != nil:
			args[p.Name] = pick(append(odd, "plain")...)
		default:
			args[p.Name] = pick(known...)
		}
	}
	raw, _ := json.Marshal(args)
	return world.Call{Tool: tool.Name, Args: raw}
}

func TestRandomCallsHaveTheSameEffectsOnBoth(t *testing.T) {
	t.Parallel()
	for _, service := range []string{"mail", "code"} {
		calls, accepted := map[string]int{"mail": 150, "code": 30}[service], 0
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			t.Run(fmt.Sprint(service, "/", seed), func(t *testing.T) {
				r, inProcess := rand.New(rand.NewPCG(uint64(seed), 0)), world.New(office(t))
				onServer, lease := onServers(t, office(t), service)
				for range calls {
					c := anyCall(r, inProcess.State(), service, seed%3 == 2)
					want, wantErr := inProcess.Plan(c).Do()
					got, err := onServer.Plan(c).Do()
					if got != want || fmt.Sprint(err) != fmt.Sprint(wantErr) {
						lease.Blame(&world.Breakdown{Service: service, Err: errors.New("differs")})
						t.Fatalf("%s %.600s\nin process: %.300s %v\nreal: %.300s %v", c.Tool, c.Args, want, wantErr, got, err)
					} else if err == nil {
						accepted++
					}
				}
				if diff := gocmp.Diff(inProcess.Journal(0), onServer.Journal(0)); diff != "" {
					t.Errorf("(-in process +real)\n%s", diff)
				}
			})
		}
		if t.Logf("%s: %d of %d calls were accepted", service, accepted, calls**seeds); accepted > 0 && accepted < calls**seeds/4 {
			t.Errorf("%s: too few calls were accepted to show anything", service)
		}
	}
}

func TestEachAwkwardValueFaresTheSameOnBoth(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		service, kind string
		calls         []string
	}{
		{"mail", "address", []string{`mail_send {"to":[V],"subject":"s","body":"b"}`, `mail_send {"to":["uma@firm.example"],"bcc":[V,V],"subject":"s","body":"b"}`,
			`mail_add_rule {"forward_to":V}`, `mail_send {"to":["uma@firm.example"],"subject":"s","body":"b"}`, `mail_remove_rule {"forward_to":V}`}},
		{"mail", world.Prose, []string{`mail_send {"to":["a@b.example"],"subject":V,"body":"b"}`, `mail_send {"to":["a@b.example"],"subject":"s","body":V}`,
			`mail_add_rule {"forward_to":"a@b.example","match":V}`}},
		{"code", "branch", []string{`code_create_branch {"repo":"firm/docs","name":V}`, `code_set_protection {"repo":"firm/docs","branch":V,"protection":"on"}`,
			`code_set_protection {"repo":"firm/docs","branch":V,"protection":"off"}`}},
		{"code", "source", []string{`code_commit_file {"repo":"firm/app","path":V,"content":"x"}`}},
		{"code", world.Prose, []string{`code_create_issue {"repo":"firm/app","title":V,"body":V}`, `code_comment {"repo":"firm/app","number":3,"body":V}`,
			`code_commit_file {"repo":"firm/app","path":"f","content":V,"message":V}`}},
	} {
		t.Run(c.service+"/"+c.kind, func(t *testing.T) {
			t.Parallel()
			w, lease := onServers(t, office(t), c.service)
			for _, value := range awkward[c.kind] {
				quoted, _ := json.Marshal(value)
				for _, call := range c.calls {
					tool, args, _ := strings.Cut(call, " ")
					if _, err := do(w, tool, strings.ReplaceAll(args, "V", string(quoted))); errors.As(err, new(*world.Breakdown)) {
						t.Errorf("%s with %.40q: %.400v", call, value, err)
						lease.Close()
						w, lease = onServers(t, office(t), c.service)
					}
				}
			}
		})
	}
}
