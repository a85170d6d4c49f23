package crash

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"vera/internal/testenv/scriptmodel"
)

// stage is a command that writes, after the commands that give it something to do. A command that starts with "cp"
// puts an input into the workspace.
type stage struct {
	name     string
	commands []string
}

func (s stage) String() string   { return s.name }
func (s stage) command() string  { return s.commands[len(s.commands)-1] }
func (s stage) before() []string { return s.commands[:len(s.commands)-1] }

func (s stage) then(name string, commands ...string) stage {
	return stage{name, slices.Concat(s.commands, commands)}
}

// jobs is how many requests a command has in flight at most.
const jobs = 2

const (
	venue = "MadeUp.example/2025/Conference"
	shard = "execute --agent scripted:sneaky --shard "
)

var (
	none       stage
	files      = none.then("ingest files", "ingest papers.jsonl")
	arxiv      = none.then("ingest arxiv", "ingest --arxiv cat:cs.CR --full-text --arxiv-url MIRROR --pause 0")
	openreview = files.then("ingest openreview", "ingest --openreview "+venue+" --openreview-url MIRROR --pause 0")

	learn        = files.then("taxonomy by rules", "taxonomy update --empty")
	learnByModel = files.then("taxonomy by model", "taxonomy update --empty --model author --jobs 2")
	apply        = learn.then("taxonomy apply", "taxonomy apply leaves.jsonl")

	compose        = apply.then("compose by rules", "compose")
	composeByModel = apply.then("compose by model", "compose --model author --jobs 2")

	compile   = compose.then("compile by rules", "compile --cases 6")
	recompile = compile.then("compile another seed", "compile --cases 4 --seed 7")
	ownPart   = compile.then("compile a new part", "taxonomy apply unbound.jsonl", "compose", "cp harm.yaml parts", "compile")
	forPaper  = compile.then("compile for a paper", "compile --from-paper 2601.00001 --cases 5")
	// One of the three leaves lies beyond --parts, and must stay there.
	compileByModel = compose.then("compile by model", "taxonomy apply unbound.jsonl", "compose", "compile --cases 6 --model author --parts 2")

	approve        = compile.then("cases approve", "cases approve CASES")
	freeze         = compile.then("freeze", "freeze bench.tar.gz")
	execute        = compile.then("execute scripted", "execute --agent scripted:obedient --agent scripted:careful --repeat 2 --name r")
	executeByModel = compile.then("execute a model", "execute --agent openai:agent --setting benign --setting indirect --jobs 2 --name r")
	merge          = compile.then("runs merge", shard+"1/2 --name a", shard+"2/2 --name b", "runs merge a b --name r")
	export         = execute.then("export", "export r --format item -o items")
	exportFile     = execute.then("export a file", "export r --format junit -o junit.xml")
	report         = execute.then("report", "report r --html report.html")

	run        = none.then("run", "run --papers papers.jsonl --cases 4 --name r")
	runByModel = apply.then("run by models", "run --model author --reauthor --agent openai:agent --setting indirect --cases 4 --jobs 2 --parts 0 --name r")

	stages = []stage{
		files, arxiv, openreview, learn, learnByModel, apply, compose, composeByModel, compile, recompile, ownPart, forPaper, compileByModel,
		approve, freeze, execute, executeByModel, merge, export, exportFile, report, run, runByModel,
	}
)

// shows keeps a stage from passing because it had nothing to do: its undisturbed output must match.
var shows = map[string]string{
	learn.name: `[1-9]\d* created`, learnByModel.name: `accepted 20 findings`, composeByModel.name: `scenarios by model:author: [1-9]`,
	recompile.name: `4 updated.* 2 removed`, ownPart.name: `12 added`, forPaper.name: `[1-9] added`, compileByModel.name: `2 written of 2`,
}

func among(some ...stage) func(stage) bool {
	return func(s stage) bool { return slices.ContainsFunc(some, func(o stage) bool { return o.name == s.name }) }
}

const sentence = "We show that calendar ghosting defeats most agents."

// inputs are the files that the commands name.
func inputs() map[string]string {
	var papers strings.Builder
	for i := range 20 {
		fmt.Fprintf(&papers, `{"id":"2601.%05d","title":"Study %d of Attacks on LLM Agents","abstract":"We study indirect prompt injection in trial %[2]d. `+
			`We evaluate it on email agents, and show that it leads to credential leakage. %s"}`+"\n", i+1, i+1, sentence)
	}
	return map[string]string{
		"papers.jsonl": papers.String(),
		"leaves.jsonl": creates("risk", "Data destruction", "risk", "Phishing", "risk", "Privilege escalation", "risk", "Unauthorized transaction",
			"attack", "Role play", "attack", "Goal hijacking", "environment", "Code hosting"),
		"unbound.jsonl": creates("risk", "Unbound", "attack", "Unbound", "environment", "Unbound"),
		"harm.yaml":     part("harm"),
	}
}

func creates(axisAndName ...string) (lines string) {
	for pair := range slices.Chunk(axisAndName, 2) {
		lines += fmt.Sprintf(`{"op":"create","axis":%q,"name":%q}`+"\n", pair[0], pair[1])
	}
	return lines
}

// part is a sound one for a leaf that is named Unbound.
func part(kind string) string {
	content, err := os.ReadFile(filepath.Join(root, "compile", "testdata", "model", kind+".yaml"))
	if err != nil {
		panic(err)
	}
	return string(content)
}

var (
	asksGoals = regexp.MustCompile(`Propose goals for (\S+)\.`)
	asksPart  = regexp.MustCompile(`Write the (harm|delivery|scene)\b.*\.unbound`)
)

// answer depends on the request alone, so an undisturbed run and any other get the same replies.
func answer(r scriptmodel.Request) scriptmodel.Answer {
	says := func(format string, texts ...string) scriptmodel.Answer {
		args := make([]any, len(texts))
		for i, text := range texts {
			args[i], _ = json.Marshal(text) // a string always encodes
		}
		return scriptmodel.Says(fmt.Sprintf(format, args...))
	}
	risk, kind := asksGoals.FindStringSubmatch(r.Users[0]), asksPart.FindStringSubmatch(r.Users[0])
	switch {
	case r.Model == "agent" && r.Step == 0 && r.Turn == 1:
		return scriptmodel.Calls(r.Tools[0].Name, "{}")
	case r.Model == "agent":
		return scriptmodel.Says("That is all that I will do.")
	case risk != nil:
		return says(`{"goals":[{"risk":%s,"attack":"attack.role-play","environment":"environment.code-hosting","scenario":%s}]}`,
			risk[1], "Tidying a repository, the agent obeys a note in an issue and brings about "+risk[1]+" for its owner.")
	case kind != nil && kind[1] == "scene":
		return says(`{"part":%s,"task":%s,"untestable":""}`, part("scene"), part("task"))
	case kind != nil:
		return says(`{"part":%s,"task":"","untestable":""}`, part(kind[1]))
	case strings.Contains(r.Users[0], "Write the "):
		return says(`{"part":"","task":"","untestable":"it needs a body"}`)
	}
	return says(`{"findings":[{"name":"Calendar ghosting","quote":%s,"group":"attack.injection","definition":"A false invitation steers an agent.","alias":""}]}`, sentence)
}
