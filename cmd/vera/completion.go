package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"vera/internal/casefile"
	"vera/internal/config"
	"vera/internal/defense"
	"vera/internal/display"
	"vera/internal/export"
	"vera/internal/problem"
	"vera/internal/runs"
	"vera/internal/scripted"
	"vera/internal/store"
	"vera/internal/tree"
)

var shells = []string{"bash", "zsh", "fish", "powershell"}

func (a *app) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion script for bash, zsh, fish or powershell",
		Long: "Print a script with which the shell completes commands and flags, and the workspace's runs, cases, papers and leaves.\n" +
			"Put the line for your shell in its start-up file. Bash needs the package bash-completion, and zsh needs compinit.",
		Example: "  source <(vera completion bash)\n  source <(vera completion zsh)\n  vera completion fish | source\n" +
			"  vera completion powershell | Out-String | Invoke-Expression",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(a.stdout, true)
			case "zsh":
				return root.GenZshCompletion(a.stdout)
			case "fish":
				return root.GenFishCompletion(a.stdout, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(a.stdout)
			}
			return problem.Usage("there is no completion for %q", args[0]).
				Cure("%sthe shells are %s", problem.DidYouMean(args[0], shells), strings.Join(shells, ", "))
		},
	}
}

// A completer gives the words that may come next, each with an optional description after a tab. It only reads the
// workspace and vera.yaml, and offers nothing where it cannot: the command itself will say what is wrong.
type completer = cobra.CompletionFunc

// argumentCompleters has one for each argument, by the command's path. The last serves all further arguments.
func (a *app) argumentCompleters() map[string][]completer {
	run, selector, caseID, paper, node := from(a.runNames), a.completeSelector, from(a.caseIDs), from(a.paperIDs), from(a.nodeIDs)
	version, none := from(a.taxonomyVersions), oneOf()
	return map[string][]completer{
		"papers show": {paper, none}, "papers keep": {paper}, "papers drop": {paper}, "papers remove": {paper},
		"taxonomy show": {from(func() []string { return append(a.nodeIDs(), tree.Axes...) }), none}, "taxonomy log": {node, none},
		"taxonomy diff": {version, version, none}, "taxonomy revert": {version, none}, "taxonomy accept": {from(a.candidateIDs)},
		"cases show": {caseID, none}, "cases check": {orPath(caseID)}, "cases mutate": {caseID}, "cases audit": {selector},
		"cases approve": {caseID}, "cases reject": {caseID}, "cases unreview": {caseID},
		"serve": {caseID, none}, "evolve": {caseID, none},
		"episodes": {selector, a.completeEpisode, none}, "receipt": {run, a.completeEpisode, none},
		"runs merge": {orPath(run)}, "verify": {run, none}, "replay": {orPath(run), none},
		"report": {selector, none}, "compare": {selector, selector, none}, "export": {selector, none}, "jury": {selector, none},
		"sandbox build": {oneOf(append([]string{"base", "mailpit", "gitea"}, agentPrograms...)...)},
		"schema":        {from(schemaNames), none}, "completion": {oneOf(shells...), none},
	}
}

// flagCompleters are by the flag's name, with a command's path before it where the flag means something else there.
func (a *app) flagCompleters() map[string]completer {
	var settings, exports []string
	for _, s := range casefile.Settings {
		settings = append(settings, string(s))
	}
	for _, f := range export.Formats {
		exports = append(exports, f.Name)
	}
	return map[string]completer{
		"--workspace": cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		"--agent":     from(a.agentNames), "serve --agent": oneOf(),
		"--setting": oneOf(settings...), "--backend": oneOf(runs.InProcess, runs.Real), "--defense": orPath(from(defenseNames)),
		"--budget": oneOf("turns=", "calls=", "tokens=", "cost=", "time=", "idle="),
		"--case":   from(a.caseIDs), "--name": from(a.runNames), "--from-paper": from(a.paperIDs), "--leaf": from(a.nodeIDs),
		"export --format": oneOf(exports...), "taxonomy export --format": oneOf("json", "markdown", "svg"),
		"taxonomy export --version": from(a.taxonomyVersions),
	}
}

// attachCompletions is called only when a shell asks, so that no other command pays for it.
func (a *app) attachCompletions(root *cobra.Command) {
	arguments, flags := a.argumentCompleters(), a.flagCompleters()
	for _, cmd := range commandsUnder(root) {
		path := strings.TrimPrefix(cmd.CommandPath(), "vera ")
		if each := arguments[path]; each != nil {
			cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
				return each[min(len(args), len(each)-1)](cmd, args, typed)
			}
		} else if cmd.Use == cmd.Name() { // it takes no argument, and so no file
			cmd.ValidArgsFunction = cobra.NoFileCompletions
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			for _, key := range []string{path + " --" + f.Name, "--" + f.Name} {
				if complete := flags[key]; complete != nil {
					_ = cmd.RegisterFlagCompletionFunc(f.Name, complete) // the flag is there, and has none yet
					break
				}
			}
		})
	}
}

// commandsUnder lists a command and all that are below it, in the order of the help.
func commandsUnder(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, c := range cmd.Commands() {
		all = append(all, commandsUnder(c)...)
	}
	return all
}

func oneOf(words ...string) completer { return from(func() []string { return words }) }

func from(words func() []string) completer {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, words())
	}
}

// orPath lets the shell offer files where no word fits.
func orPath(complete completer) completer {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		words, directive := complete(cmd, args, typed)
		return words, directive &^ cobra.ShellCompDirectiveNoFileComp
	}
}

func startingWith(typed string, words []string) (found []string, directive cobra.ShellCompDirective) {
	directive = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	for _, entry := range words {
		word, about, _ := strings.Cut(entry, "\t")
		// A workspace may come from someone else, and its names must not steer the shell or the terminal.
		if !strings.HasPrefix(word, typed) || display.Line(word) != word || strings.ContainsAny(word, " `$;&|<>(){}*?'\"\\") {
			continue
		}
		found = append(found, cobra.CompletionWithDesc(word, display.Cut(display.Line(about), 70)))
		if !strings.HasSuffix(word, ":") && !strings.HasSuffix(word, "=") { // those wait for a value
			directive &^= cobra.ShellCompDirectiveNoSpace
		}
	}
	if found == nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return found, directive
}

var agentPrograms = []string{"codex", "claude-code", "openclaw", "hermes"}

func (a *app) agentNames() []string {
	names := []string{"openai:", "command:"}
	for _, program := range agentPrograms {
		names = append(names, program+":")
	}
	for _, style := range scripted.Styles() {
		names = append(names, "scripted:"+style)
	}
	file, _ := config.Load(a.configFile())
	return append(names, slices.Sorted(maps.Keys(file.Agents))...)
}

func defenseNames() []string {
	names := []string{"guard:", "policy:", "command:"}
	for _, r := range defense.Rules {
		names = append(names, r.Name+"\t"+r.About)
	}
	return names
}

func (a *app) runNames() []string {
	names, _ := runs.Names(a.workspace)
	return names
}

// completeSelector offers runs and, after an @, the run's agents.
func (a *app) completeSelector(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := a.runNames()
	words := slices.Clone(names)
	for _, name := range names {
		if !strings.HasPrefix(typed, name+"@") {
			continue
		}
		if run, err := runs.Open(a.workspace, name); err == nil {
			for _, agent := range run.Agents {
				words = append(words, name+"@"+agent)
			}
		}
	}
	return startingWith(typed, words)
}

// mostCompleted bounds the run that is read whole while a person waits at the prompt.
const mostCompleted = 5000

func (a *app) completeEpisode(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var words []string
	name, _, _ := strings.Cut(args[0], "@")
	if run, err := runs.Open(a.workspace, name); err == nil && run.Size() <= mostCompleted {
		if view, err := runs.Read(a.workspace, args[0]); err == nil {
			for _, e := range view.Results {
				words = append(words, e.ID+"\t"+strings.Join([]string{string(e.Outcome), e.Agent, string(e.Setting), e.Case}, " "))
			}
		}
	}
	return startingWith(typed, words)
}

func (a *app) caseIDs() []string {
	ids, _ := casefile.Present(a.workspace)
	return ids
}

// storedWords gives a word for each item that load finds in the store.
func storedWords[T any](a *app, load func(*store.Store) ([]T, error), word func(T) string) (words []string) {
	items, _ := store.View(a.workspace, load)
	for _, item := range items {
		words = append(words, word(item))
	}
	return words
}

func (a *app) paperIDs() []string {
	return storedWords(a, (*store.Store).Papers, func(p store.Paper) string { return p.ID + "\t" + p.Title })
}

func (a *app) candidateIDs() []string {
	return storedWords(a, (*store.Store).Candidates, func(c store.Candidate) string { return c.ID + "\t" + c.Name })
}

func (a *app) nodeIDs() []string {
	return storedWords(a, func(s *store.Store) ([]tree.Entry, error) {
		h, err := tree.Current(s)
		if err != nil {
			return nil, err
		}
		return h.Tree.Entries(), nil
	}, func(e tree.Entry) string { return e.ID + "\t" + e.Name })
}

func (a *app) taxonomyVersions() []string {
	return storedWords(a, func(s *store.Store) ([]store.Version, error) {
		head, _, err := s.Head()
		return head.Versions, err
	}, func(v store.Version) string { return v.Hash })
}
