package servers

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAnswers(t *testing.T) {
	in := &instance{file: &File{Name: "docs", Command: []string{"x", "{{folder}}"}}, folder: filepath.FromSlash("/tmp/real/docs")}
	const object = `{"id": "caf\u00e9\/1", "n": [1.50, null]}`
	for _, c := range []struct {
		text       string
		structured any
		want       string
	}{
		{"", map[string]any{"content": ""}, `{"text":""}`},
		{"[1]", nil, `{"text":"[1]"}`},
		{object, nil, `{"id":"café/1","n":[1.50,null]}`},
		{object, map[string]any{"result": object}, `{"id":"café/1","n":[1.50,null]}`},
		{`{"a": 1}`, map[string]any{"a": 1.0}, `{"a":1}`},
		{`{"a": 1}`, map[string]any{"content": `{"a": 1}`}, `{"text":"{\"a\": 1}"}`},
		{filepath.Dir(in.folder) + " is not in " + filepath.Dir(in.folder) + "/docs", nil, `{"text":"/srv is not in /srv/docs"}`},
	} {
		got := answerOf(&mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: c.text}}, StructuredContent: c.structured}, in.outward)
		if got.Result != c.want {
			t.Errorf("%s with %v gives %+v", c.text, c.structured, got)
		}
	}
}

func TestTwoFilesWithOneCommandShareALock(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	f := &File{Command: []string{"x"}}
	release, err := await(t.Context(), f, &File{Command: f.Command})
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	soon, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := await(soon, f); err == nil {
		t.Error("a second episode got the server")
	}
}

func TestWhatAStepLeavesRunningIsEnded(t *testing.T) {
	if _, err := os.Stat("/proc/self/stat"); err != nil {
		t.Skip("needs /proc")
	}
	dir := t.TempDir()
	in := &instance{file: &File{Dir: dir}, temp: ownFolder(t)}
	if err := in.run(t.Context(), []string{"sh", "-c", "sleep 600 >/dev/null 2>&1 & printf $! >pid"}); err != nil {
		t.Fatal(err)
	}
	pid, _ := os.ReadFile(filepath.Join(dir, "pid"))
	lives := func() bool {
		stat, err := os.ReadFile("/proc/" + string(pid) + "/stat")
		return err == nil && !strings.Contains(string(stat), ") Z ")
	}
	if !lives() {
		t.Fatal("it was ended with its step")
	}
	in.close()
	for begun := time.Now(); lives(); time.Sleep(10 * time.Millisecond) {
		if time.Since(begun) > time.Minute {
			t.Fatal("it still runs")
		}
	}
}
