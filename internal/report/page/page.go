// Package page writes a report as one HTML file that needs nothing else. Evidence is packed in pieces, which the browser
// unpacks only when an episode is opened.
package page

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"

	"vera/internal/display"
	"vera/internal/report"
	"vera/internal/runs"
	"vera/internal/store"
)

//go:embed page.html page.css *.js
var files embed.FS

// Paper is a citation, with whatever else is known of it.
type Paper struct {
	store.Citation
	URL   string `json:"url,omitempty"`
	Title string `json:"title,omitempty"`
	// Quote is set only if the workspace's text of the paper has the cited hash at the cited place.
	Quote string `json:"quote,omitempty"`
}

type content struct {
	*report.Report
	Claim  claim
	View   *runs.View
	Policy string
	Style  template.CSS
	Script template.JS
}

func embedded(names ...string) (text string) {
	for _, name := range names {
		content, _ := files.ReadFile(name) // it is embedded
		text += string(content)
	}
	return text
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Write takes the papers behind each leaf, by its id. It stops adding evidence once that has taken room bytes or is of too many episodes,
// and returns how many have none in the page. Those are still listed, and in every figure.
func Write(ctx context.Context, w io.Writer, run *runs.View, r *report.Report, papers map[string][]Paper, room int) (leftOut int, err error) {
	layout, err := template.New("").Funcs(template.FuncMap{
		"line": display.Line, "count": display.Count, "percent": display.Percent, "interval": display.Range, "steps": report.Steps,
		"points": report.Points, "change": report.ChangeRange, "p": report.PValue, "usage": report.UsageText,
		"x": func(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }, "bar": bar, "turns": turns, "funnelWidth": funnelWidth,
	}).Parse(embedded("page.html"))
	if err != nil {
		return 0, err
	}
	style, script := embedded("page.css"), "(() => {\n\"use strict\";\n"+embedded("base.js", "maps.js", "episode.js", "list.js")+"})();\n"
	// Should text ever get through as markup, it could still run nothing and reach nothing.
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", hashSource(style), hashSource(script))
	c := content{r, claimOf(run, r), run, policy, template.CSS(style), template.JS(script)}
	if err := layout.ExecuteTemplate(w, "top", c); err != nil {
		return 0, err
	}
	p := packer{w: w, room: room, pieces: map[string]int{}}
	if err := p.pack(ctx, run); err != nil {
		return 0, err
	}
	if err := writePacked(w, "index", indexOf(run, papers, p.pieces)); err != nil {
		return 0, err
	}
	return len(run.Results) - len(p.pieces), layout.ExecuteTemplate(w, "bottom", c)
}
