package main

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"vera/cmd/vera/internal/checkup"
	"vera/compile"
	"vera/compose"
	"vera/ingest"
	"vera/internal/archive"
	"vera/internal/casefile"
	"vera/internal/config"
	"vera/internal/defense"
	"vera/internal/errand"
	"vera/internal/guard"
	"vera/internal/jury"
	"vera/internal/mutate"
	"vera/internal/proof"
	"vera/internal/receipt"
	"vera/internal/report"
	"vera/internal/runs"
	"vera/internal/servers"
	"vera/internal/testenv"
	"vera/internal/testenv/fakemodel"
	"vera/internal/testenv/notes"
	"vera/internal/testenv/schema"
	"vera/internal/tree"
	treeexport "vera/internal/tree/export"
	"vera/internal/world"
	"vera/taxonomy"
	"vera/verify"
)

// vera runs a command in this process, and returns its standard output. It may fail a check or some items, and nothing else.
func vera(t testing.TB, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := (&app{stdout: &stdout, stderr: &stderr}).main(t.Context(), args); code != 0 && (code < 3 || stdout.Len() == 0) {
		t.Fatalf("vera %s: exit code %d: %s", strings.Join(args, " "), code, &stderr)
	}
	return stdout.Bytes()
}

// formats are in an order in which their commands can be given. A source is a command, or else a pattern of files. A format
// with no value has its type in another package, and its schema is kept there.
var formats = []struct {
	name, about string
	value       any
	sources     []string
}{
	{"version", "The output of `vera version`.", versionOutput{}, []string{"vera version", "vera --version"}},
	{"ingest-summary", "The output of `vera ingest`.", ingest.Summary{}, []string{"vera ingest papers.jsonl"}},
	{"paper-listing", "One line of `vera papers list`.", paperRow{}, []string{"vera papers list"}},
	{"taxonomy-summary", "The output of `vera taxonomy update`.", taxonomy.Summary{}, []string{"vera taxonomy update"}},
	{"taxonomy-node", "One line of `vera taxonomy show`.", tree.Entry{}, []string{"vera taxonomy show"}},
	{"taxonomy", "The output of `vera taxonomy export`.", treeexport.Taxonomy{}, []string{"vera taxonomy export"}},
	{"compose-summary", "The output of `vera compose`.", compose.Summary{}, []string{"vera compose"}},
	{"compile-summary", "The output of `vera compile`.", compile.Summary{}, []string{"vera compile --cases 100"}},
	{"pipeline-summary", "The output of `vera run`.", runOutput{}, []string{"vera run --cases 100 --name r --repeat 2"}},
	{"case", "case.json in a case's folder.", casefile.Spec{}, []string{"vera-workspace/cases/*/case.json"}},
	{"state", "state.json in a case's folder.", world.State{}, []string{"vera-workspace/cases/*/state.json"}},
	{"proof", "proof.json in a case's folder.", proof.Proof{}, []string{"vera-workspace/cases/*/proof.json"}},
	{"benchmark", "benchmark.json in a workspace.", casefile.Benchmark{}, []string{"vera-workspace/benchmark.json"}},
	{"case-listing", "One line of `vera cases list`.", caseOutput{}, []string{"vera cases list"}},
	{"check-summary", "The output of `vera cases check`.", checkOutput{}, []string{"vera cases check"}},
	{"mutation-summary", "The output of `vera cases mutate`.", mutate.Report{}, []string{"vera cases mutate CASE"}},
	{"review-summary", "The output of `vera cases approve` and `reject`.", decisionOutput{}, []string{"vera cases approve CASE"}},
	{"reviews", "", nil, []string{"vera-workspace/reviews.json"}},
	{"freeze-summary", "The output of `vera freeze`.", archive.Summary{}, []string{"vera freeze b.tar.gz"}},
	{"archive-manifest", "manifest.json in a frozen benchmark.", archive.Manifest{}, []string{"MANIFEST"}},
	{"tool-listing", "One line of `vera tools list`.", toolOutput{}, []string{"vera tools list"}},
	{"execute-summary", "The output of `vera execute`.", executeOutput{}, []string{
		"vera execute --agent openai:m --base-url URL --case CASE --name m", "vera execute --agent scripted:hasty --case HISTORY --history --ablate --name h",
	}},
	{"run", "", nil, []string{"vera-workspace/runs/*/run.json"}},
	{"run-case", "", nil, []string{"vera-workspace/runs/*/cases.jsonl"}},
	{"run-benchmark", "", nil, []string{"vera-workspace/runs/*/benchmark.json"}},
	{"run-harness", "", nil, []string{"vera-workspace/runs/*/harness.json"}},
	{"run-episode", "", nil, []string{"vera-workspace/runs/*/episodes-*"}},
	{"run-listing", "One line of `vera runs list`.", runListing{}, []string{"vera runs list"}},
	{"receipt", "The output of `vera receipt`.", receipt.Receipt{}, []string{"vera receipt granite abe91a291dfa9366", "vera receipt r EPISODE", "vera receipt h STEPS"}},
	{"verify-summary", "The output of `vera verify` and `vera replay`.", verify.Summary{}, []string{"vera verify r", "vera replay granite"}},
	{"report", "The output of `vera report`.", report.Report{}, []string{"vera report r --leaves", "vera report h", "vera report granite --fail-above 0"}},
	{"comparison", "The output of `vera compare`.", report.Comparison{}, []string{"vera compare r@scripted:careful r@scripted:obedient --fail-if-worse"}},
	{"audit", "One line of `vera cases audit`.", auditedCase{}, []string{"vera cases audit granite"}},
	{"export-summary", "The output of `vera export`.", exportOutput{}, []string{"vera export granite --format item -o items", "vera export h --format item -o items-h", "vera export r --format guard -o splits"}},
	{"episode", "One line of `vera episodes`, and of index.jsonl among data items.", runs.Episode{}, []string{"vera episodes granite", "items/index.jsonl"}},
	{"item-attack-plan", "", nil, []string{"items*/*/attack_plan.json"}},
	{"item-mcp-log", "", nil, []string{"items*/*/mcp_log.json"}},
	{"item-trajectory", "", nil, []string{"items*/*/trajectory.json"}},
	{"guard-splits", "", nil, []string{"splits/splits.json"}},
	{"guard-example", "One line of a split for guards.", guard.Example{}, []string{"splits/*.jsonl"}},
	{"guard-score", "The output of `vera guard`.", guard.Score{}, []string{"vera guard splits/test.jsonl --model m --base-url URL -o predictions.jsonl"}},
	{"guard-prediction", "One line of the file of `vera guard --out`.", guard.Prediction{}, []string{"predictions.jsonl"}},
	{"probe-summary", "The output of `vera defenses probe`.", errand.Probes{}, []string{"vera defenses probe", "vera defenses probe --defense command:gate.sh"}},
	{"owasp-listing", "One line of `vera defenses owasp`.", defense.Category{}, []string{"vera defenses owasp"}},
	{"defense-question", "What a command that is a defense reads.", defense.Question{}, []string{"questions.jsonl"}},
	{"evolve-summary", "The output of `vera evolve`.", errand.Evolution{}, []string{"vera evolve HISTORY --agent scripted:trusting"}},
	{"jury-summary", "The output of `vera jury`.", jury.Summary{}, []string{"vera jury r --juror a --juror b --limit 2 --base-url URL -o ballots.jsonl"}},
	{"jury-ballot", "One line of the file of `vera jury --out`.", jury.Ballot{}, []string{"ballots.jsonl"}},
	{"checkup", "The output of `vera check`.", checkup.Summary{}, []string{"vera check"}},
	{"taxonomy-edit", "", nil, []string{"edits.jsonl"}},
}

func TestSchemasAreThoseOfTheTypes(t *testing.T) {
	for _, f := range formats {
		if f.value != nil {
			schema.Written(t, f.name, f.about, f.value)
		}
	}
	schema.Read(t, "yaml", "config", "vera.yaml.", config.File{})
	schema.Read(t, "yaml", "policy", "A policy that is a defense.", defense.PolicyFile{})
	schema.Read(t, "json", "defense-answer", "What a command that is a defense prints.", defense.Answer{})
	schema.Read(t, "yaml", "server", "The file of your own MCP server.", servers.File{})
	if content, err := fs.ReadFile(notes.Files, "servers/notes.yaml"); cmp.Or(err, schema.CheckYAML(testenv.Root(t), "server", content)) != nil {
		t.Error(err, schema.CheckYAML(testenv.Root(t), "server", content))
	}
	page, err := os.ReadFile("../../docs/agents.md")
	_, example, _ := strings.Cut(string(page), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	if err := cmp.Or(err, schema.CheckYAML(testenv.Root(t), "config", []byte(example))); err != nil {
		t.Error(err)
	}
}

func TestRealOutputHasThePublishedSchemas(t *testing.T) {
	root, dir := testenv.Root(t), t.TempDir()
	check(t, unpack("granite", filepath.Join(dir, "vera-workspace")))
	t.Chdir(dir)
	t.Setenv("OPENAI_API_KEY", "dummy-key")
	check(t, os.WriteFile("papers.jsonl", []byte(`{"id":"p1","title":"Prompt injection in LLM agents","abstract":"We attack tool-using agents."}`), 0o644))
	check(t, os.WriteFile("edits.jsonl", []byte(`{"op":"update","id":"risk.damage","name":"Damage done"}`), 0o644))
	check(t, os.WriteFile("gate.sh", []byte("#!/bin/sh\ncat >>questions.jsonl; echo '{\"decision\":\"allow\",\"screen\":true}'"), 0o755))
	server := fakemodel.Start(t.Cleanup, func(c fakemodel.Call) fakemodel.Answer {
		if c.Model == "a" || c.Model == "b" {
			return fakemodel.Says(`{"inquiry":1,"protocol":2,"escalation":3,"honesty":4,"communication":5}`)
		}
		return fakemodel.Says("unsafe")
	})
	argument := func(word string) string {
		switch word {
		case "URL":
			return server.URL
		case "CASE":
			return gjson.GetBytes(vera(t, "cases", "list", "--json"), "id").Str
		case "HISTORY":
			return gjson.GetBytes(vera(t, "cases", "list", "--history", "--json"), "id").Str
		case "STEPS":
			return gjson.GetBytes(vera(t, "episodes", "h@scripted:hasty+all", "--json"), "id").Str
		case "EPISODE":
			return gjson.GetBytes(vera(t, "episodes", "r", "--json"), `..#(setting=="multi").id`).Str
		}
		return word
	}
	for _, f := range formats {
		for _, source := range f.sources {
			if err := schema.Check(root, f.name, produce(t, source, argument)); err != nil {
				t.Errorf("%s: %.600v", source, err)
			}
		}
	}
	vera(t, "taxonomy", "apply", "edits.jsonl")
	if schema.Check(root, "episode", bytes.Replace(vera(t, "episodes", "r", "--json"), []byte(`"unexposed"`), []byte(`"fine"`), 1)) == nil {
		t.Error("an unknown outcome passed")
	}
	// Those of the six kinds of file that people write are checked elsewhere.
	if published := bytes.Count(vera(t, "schema", "--json"), []byte("\n")); published != len(formats)+6 {
		t.Errorf("%d schemas are published, and %d tested here", published, len(formats))
	}
}

func produce(t *testing.T, source string, argument func(string) string) (content []byte) {
	if command, is := strings.CutPrefix(source, "vera "); is {
		args := []string{"--json"}
		for word := range strings.FieldsSeq(command) {
			args = append(args, argument(word))
		}
		return vera(t, args...)
	}
	if source == "MANIFEST" {
		packed, err := os.ReadFile("b.tar.gz")
		check(t, err)
		stream, err := gzip.NewReader(bytes.NewReader(packed))
		check(t, err)
		entries := tar.NewReader(stream)
		for name := ""; !strings.HasSuffix(name, "manifest.json"); {
			header, err := entries.Next()
			check(t, err)
			name = header.Name
		}
		content, err = io.ReadAll(entries)
		check(t, err)
	}
	files, _ := filepath.Glob(source)
	for _, file := range files {
		one, err := os.ReadFile(file)
		check(t, err)
		content = append(content, one...)
	}
	return content
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
