package crash

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dgraph-io/badger/v4"
	"github.com/google/go-cmp/cmp"

	"vera/cmd/vera/internal/checkup"
	"vera/internal/disk"
	"vera/internal/store"
)

// harm is something done to a sound workspace, by a shell command in it or to a record of its store.
type harm struct {
	name string
	// In shell, $CASE is the folder of the first case. In record, a key stands before a value, and without one it is deleted.
	shell, record string
	kind          checkup.Kind
	says          string
	// then is what the cure leaves to the user. With it, all is as before, but for what matches lost.
	then []string
	lost string
}

func (h harm) String() string { return h.name }

var (
	whole   = execute.then("", "cases approve FIRST")
	rebuild = compose.commands
)

const (
	damage, harmless = checkup.Damage, checkup.Harmless

	flip = `flip() { printf '\377\376' | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }; `
)

var harms = []harm{
	{name: "store without manifest", shell: "rm store/MANIFEST", kind: damage, says: "MANIFEST: no such file", then: rebuild},
	{name: "store manifest cut off", shell: "truncate -s -3 store/MANIFEST", kind: damage, says: "MANIFEST does not list", then: rebuild},
	{name: "store manifest cut off, and a lock", shell: "truncate -s -3 store/MANIFEST; touch store/LOCK", kind: damage, says: "MANIFEST does not list", then: rebuild},
	{name: "table lost", shell: "rm store/000001.sst", kind: damage, says: "000001.sst", then: rebuild},
	{name: "table cut off", shell: "truncate -s -100 store/000001.sst", kind: damage, says: "000001.sst is cut off", then: rebuild},
	{name: "table changed", shell: "flip store/000001.sst 200", kind: damage, says: "store is damaged", then: rebuild},
	{name: "log entry lost", record: "taxonomy/op/0000000002", kind: damage, says: "the taxonomy's log has", then: rebuild},
	{name: "paper", record: "ingest/paper/2601.00003 {", kind: damage, says: "first ingest/paper/2601.00003", then: files.commands},
	{name: "index entry", record: "ingest/name/TITLE {", kind: damage, says: "first ingest/name/"},
	{name: "index entry lost", record: "ingest/name/TITLE", kind: damage, says: "the index lacks 1 paper, first 2601.00003"},
	{name: "memo", record: "memo/digest/2601.00003 {", kind: damage, says: "first memo/digest/2601.00003"},
	{name: "candidate", record: "taxonomy/candidate/attack.x {", kind: damage, says: "first taxonomy/candidate/attack.x", lost: "^taxonomy$"},
	{name: "cursor", record: "ingest/crawl/x [", kind: damage, says: "first ingest/crawl/x"},
	{name: "goals lost", record: "compose/goals/risk.phishing", kind: damage, says: `it has \d+ of \d+ goals`},
	{name: "compose cut off", record: `compose/head {}`, kind: harmless, says: "no compose has finished"},

	{name: "manifest cut off", shell: "truncate -s 99 benchmark.json", kind: damage, says: "benchmark.json: the file is empty or cut off", lost: "benchmark.json$"},
	{name: "case lost", shell: "rm -r $CASE", kind: damage, says: "lost the folder of 1 case"},
	{name: "case emptied", shell: ": > $CASE/state.json", kind: damage, says: "state.json: the file is empty"},
	{
		name: "verifier blinded", kind: damage, says: "fails the proof",
		shell: `printf 'def violated(evidence):\n    return []\ndef task_done(evidence):\n    return []\n' > $CASE/verify.star`,
	},
	{name: "case edited", shell: "echo >> $CASE/verify.star", kind: harmless, says: "not as compile wrote it", lost: "verify.star$|proof.json$"},
	{name: "proof lost", shell: "rm $CASE/proof.json", kind: harmless, says: "no stored proof"},

	{name: "reviews", shell: "echo , >> reviews.json", kind: damage, says: `reviews.json: line \d+`, then: []string{"cases approve FIRST"}},
	{name: "part", shell: `mkdir parts; echo 'part: [' > "parts/it's mine.yaml"`, kind: damage, says: "line 1"},
	{name: "server", shell: "mkdir servers; echo 'comand: [x]' > servers/mine.yml", kind: damage, says: "mine.yml:1"},

	{name: "episode changed", shell: "flip runs/r/episodes-0001.jsonl 900", kind: damage, says: "does not match its checksum", then: []string{execute.command()}},
	{name: "run without manifest", shell: "rm runs/r/run.json", kind: damage, says: "run.json is missing", then: []string{execute.command()}},
	{name: "run without cases", shell: "rm runs/r/cases.jsonl", kind: damage, says: "cases.jsonl is damaged", then: []string{execute.command()}},
	{name: "run not begun", shell: "mkdir runs/early; touch runs/early/lock", kind: harmless, says: "before its first episode"},
	{name: "temporary file", shell: "touch runs/r/.run.json.1.vera-tmp", kind: harmless, says: "a temporary file"},
}

func TestEveryCureWorks(t *testing.T) {
	quick := func(h harm) bool {
		return slices.Contains([]string{"store without manifest", "index entry lost", "goals lost", "verifier blinded", "server", "episode changed", "temporary file"}, h.name)
	}
	sample(t, harms, quick, func(t *testing.T, h harm, _ *rand.Rand) {
		dir := t.TempDir()
		prepare(t, dir, whole.commands)
		h.do(t, dir)
		before := bytesOf(t, dir)
		found := findings(t, dir, map[checkup.Kind]int{damage: 3}[h.kind])
		if len(found) != 1 || found[0].Kind != h.kind || !regexp.MustCompile(h.says).MatchString(found[0].What) {
			t.Fatalf("got %+v", found)
		}
		if diff := cmp.Diff(before, bytesOf(t, dir)); diff != "" {
			t.Errorf("the check changed the workspace:\n%s", diff)
		}
		shell(t, dir, found[0].Command)
		for _, command := range h.then {
			succeed(t, dir, expand(t, dir, command))
		}
		if found := findings(t, dir, 0); len(found) > 0 {
			t.Errorf("after the cure: %+v", found)
		}
		lost := regexp.MustCompile(strings.TrimSuffix(`\.damaged|`+h.lost, "|"))
		if diff := cmp.Diff(undisturbed(t, whole.commands...).state.without(lost), observe(t, dir).without(lost)); diff != "" {
			t.Errorf("-before +cured:\n%.4000s", diff)
		}
	})
}

// The cure of a stage that was cut off is to go on with it. Reading its store must not recover it.
func TestCuresAfterAKill(t *testing.T) {
	says := map[string]string{recompile.name: "the last compile was cut off", execute.name: "it lacks"}
	sample(t, []stage{recompile, execute, learnByModel}, among(learnByModel), func(t *testing.T, s stage, random *rand.Rand) {
		for range 200 {
			tr := newTrial(t, s, t.TempDir())
			if !tr.kill(1, random) {
				continue
			}
			before := bytesOf(t, tr.dir)
			found := findings(t, tr.dir, 0)
			if diff := cmp.Diff(before, bytesOf(t, tr.dir)); diff != "" {
				t.Fatalf("the check changed the workspace:\n%s", diff)
			}
			if says[s.name] == "" && before[workspace+"/store/LOCK"] != "" {
				return
			}
			if len(found) == 0 || says[s.name] == "" || !strings.Contains(found[0].What, says[s.name]) {
				continue
			}
			shell(t, tr.dir, found[0].Command)
			if diff := cmp.Diff(tr.want.state, observe(t, tr.dir)); diff != "" {
				t.Errorf("-undisturbed +cured:\n%.4000s", diff)
			}
			return
		}
		t.Fatal("no kill left the stage unfinished")
	})
}

func TestCheckSaysWhatIsInUse(t *testing.T) {
	dir := t.TempDir()
	prepare(t, dir, whole.commands)
	w := filepath.Join(dir, workspace)
	unlock, err := disk.Lock(filepath.Join(w, "cases.lock"), "")
	must(t, err)
	defer unlock()
	found, err := store.Update(w, func(*store.Store) ([]checkup.Finding, error) { return findings(t, dir, 4), nil })
	if must(t, err); len(found) != 2 || found[0].Kind != checkup.Unchecked || found[1].What != "another command is using it" {
		t.Errorf("got %+v", found)
	}
	if p := start(t, dir, "check -w nowhere"); p.wait() != 1 || !p.says("nowhere is not a workspace") {
		t.Error(p)
	}
}

func (h harm) do(t *testing.T, dir string) {
	w := filepath.Join(dir, workspace)
	if h.shell != "" {
		shell(t, w, flip+expand(t, dir, "CASE=cases/FIRST; ")+h.shell)
		return
	}
	key, value, _ := strings.Cut(h.record, " ")
	key = strings.ReplaceAll(key, "TITLE", store.TitleName("Study 3 of Attacks on LLM Agents"))
	db, err := badger.Open(badger.DefaultOptions(store.Dir(w)).WithMemTableSize(8 << 20).WithValueThreshold(1 << 10).WithLogger(nil))
	must(t, err)
	must(t, db.Update(func(txn *badger.Txn) error {
		if value == "" {
			return txn.Delete([]byte(key))
		}
		return txn.Set([]byte(key), []byte(value))
	}))
	must(t, db.Close())
}

func findings(t *testing.T, dir string, code int) []checkup.Finding {
	t.Helper()
	var s checkup.Summary
	if p := start(t, dir, "check --json"); p.wait() != code || json.Unmarshal(p.stdout.Bytes(), &s) != nil {
		t.Fatal(p)
	}
	return s.Findings
}

func shell(t *testing.T, dir, command string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", command)
	cmd.Dir, cmd.Env = dir, rig.env
	if out, err := cmd.CombinedOutput(); err != nil || command == "" {
		t.Fatalf("%q: %v\n%s", command, err, out)
	}
}

// bytesOf hashes every file under dir.
func bytesOf(t *testing.T, dir string) map[string]string {
	hashes := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		var content []byte
		if err == nil && !entry.IsDir() {
			content, err = os.ReadFile(filepath.Join(dir, name))
		}
		hashes[name] = disk.Hash(content)
		return err
	}))
	return hashes
}
