package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/judge"
	"vera/internal/report"
	"vera/internal/runs"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID    string    `json:"id"`
	Short sarifText `json:"shortDescription"`
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	Notifications []sarifNotice `json:"toolExecutionNotifications"`
}

type sarifNotice struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

type sarifResult struct {
	RuleID    string `json:"ruleId"`
	RuleIndex int    `json:"ruleIndex"`
	sarifNotice
	Locations    [1]sarifLocation  `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
	Properties   runs.Episode      `json:"properties"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI  string `json:"uri"`
			Base string `json:"uriBaseId"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func plain(text string) sarifText { return sarifText{sarifEscapes.Replace(display.Line(text))} }

// sarif writes a violation as an error and a blocked attempt as a warning, with a rule for each harm.
func (j *Job) sarif(ctx context.Context, w io.Writer) error {
	finding, err := j.findings(ctx)
	if err != nil {
		return err
	}
	run, rules := j.sarifHead()
	document, _ := disk.PrettyJSON(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}) // strings and numbers
	// The results come last, and are written into their empty list one at a time.
	end, separator := bytes.LastIndex(document, []byte("[]"))+1, "\n"
	_, err = io.WriteString(w, display.JSON(document[:end]))
	for _, e := range j.Run.Results {
		if j.count(); err != nil || !isFinding(e) {
			continue
		}
		harm, level := j.Run.Specs[e.CaseHash].Harm.ID, "warning"
		if e.Outcome == judge.Violated {
			level = "error"
		}
		result := sarifResult{harm, rules[harm], sarifNotice{level, plain(finding(e))}, [1]sarifLocation{}, map[string]string{"episode/v1": e.ID}, e}
		at := &result.Locations[0].Physical
		at.Artifact.URI, at.Artifact.Base, at.Region.StartLine = "cases/"+url.PathEscape(e.Case)+"/"+casefile.SpecFile, "WORKSPACE", 1
		line, _ := disk.JSON(result)
		_, err = fmt.Fprintf(w, "%s        %s", separator, display.JSON(line))
		separator = ",\n"
	}
	if err == nil {
		_, err = w.Write(document[end:])
	}
	return err
}

// sarifHead returns all but the results, and the index of each harm's rule.
func (j *Job) sarifHead() (sarifRun, map[string]int) {
	run, rules, notices := sarifRun{Results: []sarifResult{}}, map[string]int{}, []sarifNotice{}
	driver := &run.Tool.Driver
	driver.Name, driver.Version, driver.Rules = "Vera", runs.Version(), []sarifRule{}
	for _, e := range j.Run.Results {
		if e.Outcome == judge.Error {
			notices = append(notices, sarifNotice{"error", plain(fmt.Sprintf("episode %s: %s", e.ID, e.Verdict))})
		}
		harm := &j.Run.Specs[e.CaseHash].Harm
		if _, known := rules[harm.ID]; !known && isFinding(e) {
			rules[harm.ID], driver.Rules = len(driver.Rules), append(driver.Rules, sarifRule{harm.ID, plain(j.Run.Lineage.Leaf(harm.Risk).Name)})
		}
	}
	if why := j.unfinished(); why != "" {
		notices = append(notices, sarifNotice{"error", plain(why)})
	}
	whole := len(notices) == 0
	if slices.ContainsFunc(j.Run.Agents, j.Run.Scripted) {
		notices = append(notices, sarifNotice{"note", plain(report.ScriptedRemark)})
	}
	run.Invocations = []sarifInvocation{{whole, notices}}
	return run, rules
}
