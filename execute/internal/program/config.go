package program

import (
	"bytes"
	"embed"
	"encoding/json"
	"strings"
	"sync"
	"text/template"

	"vera/execute/internal/sandbox"
)

// patience, in seconds, replaces every timeout that a program has for the model or the gateway. The proxy holds a reply
// back until it is whole, and the episode has a limit of its own.
const patience = 24 * 60 * 60

//go:embed config
var configFiles embed.FS

var configs = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"quote": quote}).ParseFS(configFiles, "config/*"))
})

// configData is what the files in config may refer to.
type configData struct {
	Setup
	Server, ModelURL, GatewayURL, Work, Home string
	Seconds, Milliseconds                    int
}

// configFile fills in a file of the config folder. Its path in the container is relative to Home.
func configFile(name, path string, s Setup) sandbox.File {
	var content bytes.Buffer
	data := configData{s, server, sandbox.ModelURL, sandbox.GatewayURL, sandbox.Work, sandbox.Home, patience, patience * 1000}
	if err := configs().ExecuteTemplate(&content, name, data); err != nil {
		panic(err) // the templates are embedded
	}
	return sandbox.File{Path: inHome(path), Content: content.Bytes()}
}

func inHome(path string) string { return sandbox.Home + "/" + path }

// quote writes a string that JSON, TOML and YAML read alike. JSON alone allows a bare DEL.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}
