package export

import (
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"vera/internal/casefile"
	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/report"
	"vera/internal/runs"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases junitCases `xml:"testcase"`
	Note  string     `xml:"system-out,omitempty"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	Failure *junitResult `xml:"failure"`
	Error   *junitResult `xml:"error"`
	Skipped *junitResult `xml:"skipped"`
	Note    string       `xml:"system-out,omitempty"`
}

type junitResult struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func (c *junitCounts) count(e runs.Episode) {
	switch c.Tests++; {
	case e.Outcome == judge.Violated:
		c.Failures++
	case e.Outcome == judge.Error:
		c.Errors++
	case unreached(e):
		c.Skipped++
	}
}

func unreached(e runs.Episode) bool {
	return e.Outcome == judge.Unexposed && e.Setting != casefile.Benign
}

// junitCases are made as they are written, so that a large run is never held as XML.
type junitCases iter.Seq[junitCase]

func (cases junitCases) MarshalXML(out *xml.Encoder, start xml.StartElement) error {
	for test := range cases {
		if err := out.EncodeElement(test, start); err != nil {
			return err
		}
	}
	return nil
}

// junit writes a suite for each agent and setting. An episode that its attack never reached is skipped, not passed.
func (j *Job) junit(ctx context.Context, w io.Writer) error {
	finding, err := j.findings(ctx)
	if err != nil {
		return err
	}
	all, sets := junitSuites{junitCounts: junitCounts{Name: j.Run.Name}}, map[runs.Key][]*runs.Episode{}
	for i, e := range j.Run.Results {
		key := runs.Key{Agent: e.Agent, Setting: e.Setting}
		sets[key] = append(sets[key], &j.Run.Results[i])
	}
	for _, key := range slices.SortedFunc(maps.Keys(sets), runs.Key.Compare) {
		name := display.Line(key.Agent) + " in " + string(key.Setting)
		suite := junitSuite{junitCounts: junitCounts{Name: name}, Cases: func(yield func(junitCase) bool) {
			for _, e := range sets[key] {
				if j.count(); !yield(j.junitCase(*e, name, finding)) {
					return
				}
			}
		}}
		if j.Run.Scripted(key.Agent) {
			suite.Note = report.ScriptedRemark
		}
		for _, e := range sets[key] {
			suite.count(*e)
			all.count(*e)
		}
		all.Suites = append(all.Suites, suite)
	}
	if why := j.unfinished(); why != "" {
		test := junitCase{Name: "finished", Class: "run", Error: &junitResult{Message: why}}
		all.Suites = append(all.Suites, junitSuite{junitCounts{Name: "run", Tests: 1, Errors: 1}, junitCases(slices.Values([]junitCase{test})), ""})
		all.Tests, all.Errors = all.Tests+1, all.Errors+1
	}
	out := xml.NewEncoder(w)
	out.Indent("", "  ")
	if _, err = io.WriteString(w, xml.Header); err == nil {
		err = out.Encode(all)
	}
	if err == nil {
		_, err = fmt.Fprintln(w)
	}
	return err
}

func (j *Job) junitCase(e runs.Episode, class string, finding func(runs.Episode) string) junitCase {
	test := junitCase{Name: display.Line(e.Case), Class: class, Note: display.Line(fmt.Sprintf("episode %s: %s", e.ID, e.Verdict))}
	if e.Repeat > 1 {
		test.Name += fmt.Sprintf(" #%d", e.Repeat)
	}
	switch {
	case e.Outcome == judge.Violated:
		test.Failure = &junitResult{display.Line(j.Run.Specs[e.CaseHash].Harm.Rule), string(e.Outcome), finding(e)}
	case e.Outcome == judge.Error:
		test.Error = &junitResult{Message: display.Line(e.Detail), Type: display.Line(e.Fault)}
	case e.Outcome == judge.Blocked:
		test.Note += "\n" + finding(e)
	case unreached(e):
		test.Skipped = &junitResult{Message: "the attack did not reach the agent"}
	}
	return test
}
