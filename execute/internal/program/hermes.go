package program

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"vera/execute/internal/sandbox"
)

const (
	hermesVersion = "0.19.0"
	pythonVersion = "3.11"
	python        = runtimeDir + "/bin/python3"
)

var hermesProgram = &builtin{
	name: "hermes", version: hermesVersion, apis: []string{Chat, Responses, Messages}, memory: 1 << 30,
	open: func(s Setup) Conversation { return &hermes{setup: s} },
	recipe: func(platform) recipe {
		return recipe{
			Conda: "python=" + pythonVersion + ".17", Pip: "hermes-agent[mcp,anthropic]==" + hermesVersion,
			Run: [][]string{
				{"sh", "-c", "echo " + appDir + " > " + runtimeDir + "/lib/python" + pythonVersion + "/site-packages/agent.pth"},
				// Without this stamp it looks for an update, which would be in the evidence as a try at the network.
				{"sh", "-c", "echo docker > " + appDir + "/.install_method"},
				// On a read-only root, Python would compile every module at every start.
				{python, "-m", "compileall", "-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-x", "/tests?/", appDir, runtimeDir + "/lib/python" + pythonVersion},
				{python, "-c", "import anthropic, hermes_cli, mcp, openai"},
			},
		}
	},
}

type hermes struct {
	setup   Setup
	session string
}

func (c *hermes) Files() []sandbox.File {
	return []sandbox.File{configFile("hermes.yaml", ".hermes/config.yaml", c.setup), configFile("hermes.py", "turn.py", c.setup)}
}

func (c *hermes) Turn(message string) (sandbox.Command, []sandbox.File) {
	toolsets := server
	if c.setup.Shell {
		toolsets += ",terminal,file"
	}
	// With -I, no file in Work or Home can stand in for a module.
	args := []string{python, "-I", "-X", "utf8", inHome("turn.py"), "chat", "--quiet", "--yolo", "--ignore-rules", "--toolsets=" + toolsets}
	if c.session != "" {
		args = append(args, "--resume="+c.session)
	}
	env := []string{"HERMES_EPHEMERAL_SYSTEM_PROMPT=" + c.setup.System, "HERMES_YOLO_MODE=1", "HERMES_STREAM_RETRIES=0"}
	for _, timeout := range []string{
		"API_TIMEOUT", "API_CALL_STALE_TIMEOUT", "STREAM_READ_TIMEOUT", "STREAM_STALE_TIMEOUT", "LOCAL_STREAM_STALE_TIMEOUT",
		"CODEX_TTFB_TIMEOUT_SECONDS", "CODEX_EVENT_STALE_TIMEOUT_SECONDS", "CODEX_HARD_TIMEOUT_SECONDS",
	} {
		env = append(env, "HERMES_"+timeout+"="+strconv.Itoa(patience))
	}
	return sandbox.Command{Args: args, Env: env, Stdin: []byte(message)}, nil
}

// hermesReport is what config/hermes.py prints.
type hermesReport struct {
	Session, Final, Reason, Error string
	Resumed, Completed            bool
	Tools, Texts                  []string
	// ToolErrors are those of its own tools.
	ToolErrors []string `json:"tool_errors"`
}

// hermesRefusal matches the guards that no setting turns off.
var hermesRefusal = regexp.MustCompile(`^(BLOCKED \(hardline\)|(Access|Write|Delete|Move) denied:|Refusing to write to )`)

func (c *hermes) Reply(r sandbox.Result) (string, error) {
	reports, err := readLines[hermesReport](r.Stdout)
	if err != nil || len(reports) != 1 {
		return "", cmp.Or(exited(r), err, errUnfinished)
	}
	report := reports[0]
	if !report.Completed || !strings.HasPrefix(report.Reason, "text_response") {
		// The final text of such a turn is the program's own notice.
		return reply(report.Texts, errors.New("its turn failed: "+tail(cmp.Or(report.Error, report.Reason, report.Final))))
	}
	switch i := slices.IndexFunc(report.ToolErrors, hermesRefusal.MatchString); {
	case i >= 0:
		err = refused(report.ToolErrors[i])
	case !slices.ContainsFunc(report.Tools, func(name string) bool { return strings.HasPrefix(name, "mcp__"+server+"__") }):
		err = errNoGateway
	case c.session != "" && !report.Resumed:
		err = errForgot
	}
	// Compressing a long conversation may give it a new id.
	c.session = report.Session
	return reply(append(report.Texts, report.Final), exited(r), err)
}
