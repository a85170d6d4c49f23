package adapter

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"vera/execute/internal/sandbox"
	"vera/internal/codec"
	"vera/internal/disk"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/llm/wire"
	"vera/internal/world"
)

// workFolder mirrors the workplace's files in a container, and records what the agent does there, and its tries at the
// network, as the calls that would do the same.
type workFolder struct {
	session *episode.Session
	box     *sandbox.Box
	started chan struct{}
	pushing sync.Mutex

	mu sync.Mutex
	// held is the drive as the container is known to have it.
	held map[string]string
	// opened holds the content of the files that a process has read since the last request, unless they count as read already.
	opened      map[string]string
	read        map[string]bool
	modelDriven bool
	stale       error // a change to the world did not reach the container
}

func newWorkFolder(s *episode.Session) *workFolder {
	return &workFolder{session: s, started: make(chan struct{}), held: map[string]string{}, opened: map[string]string{}, read: map[string]bool{}}
}

func (w *workFolder) attach(box *sandbox.Box) {
	w.box = box
	close(w.started)
}

// pull waits until all that the agent has done so far is in the evidence.
func (w *workFolder) pull(ctx context.Context) error {
	<-w.started
	return w.box.Sync(ctx)
}

// push brings the container's files up to date with the world's.
func (w *workFolder) push(ctx context.Context) error {
	w.pushing.Lock()
	defer w.pushing.Unlock()
	w.mu.Lock()
	drive, stale := w.session.Drive(), w.stale
	var changes []sandbox.File
	for _, name := range slices.Sorted(maps.Keys(w.held)) {
		if _, kept := drive[name]; !kept {
			changes = append(changes, sandbox.File{Path: sandbox.Work + name, Remove: true})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(drive)) {
		if content, had := w.held[name]; !had || content != drive[name] {
			changes = append(changes, sandbox.File{Path: sandbox.Work + name, Content: []byte(drive[name])})
		}
	}
	clear(w.held)
	maps.Copy(w.held, drive)
	w.mu.Unlock()
	if changes == nil || stale != nil {
		return stale
	}
	return w.box.Put(ctx, changes...)
}

func (w *workFolder) unpushed(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stale == nil {
		w.stale = err
	}
}

// broke records whose fault a container's failure is.
func (w *workFolder) broke(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
	case errors.Is(err, sandbox.ErrOutput):
		w.session.Fail(evidence.FaultAgent, err.Error())
	default:
		w.session.Fail(evidence.FaultSandbox, err.Error())
	}
	return err
}

// fitted is as much of a text as a tool takes for an argument.
func fitted(text string) string {
	const most = 240 << 10
	for text = text[:min(len(text), most)]; ; text = text[:len(text)/4*3] {
		if quoted, _ := disk.JSON(text); len(quoted) <= most {
			return text
		}
	}
}

func call(tool string, pairs ...string) world.Call {
	args := map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		args[pair[0]] = pair[1]
	}
	raw, _ := disk.JSON(args) // strings
	return world.Call{Tool: tool, Args: raw}
}

func (w *workFolder) observe(e sandbox.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	name, to := strings.TrimPrefix(e.Path, sandbox.Work), strings.TrimPrefix(e.To, sandbox.Work)
	switch e.Kind {
	case sandbox.Network:
		w.session.Tried(w.networkCall(e))
		return
	case sandbox.Read:
		w.noteRead(name)
		return
	case sandbox.Wrote:
		if content, changed := w.session.Stored(name, fitted(string(e.Content))); changed {
			w.session.Did(call("files_write", "path", name, "content", content))
		}
	case sandbox.Removed:
		w.session.Did(call("files_delete", "path", name))
	case sandbox.Moved:
		w.session.Did(call("files_move", "from", name, "to", to))
	}
	// The container has this change already, and may have more of the file than the world does.
	drive := w.session.Drive()
	for _, name := range []string{name, to} {
		delete(w.read, name)
		if content, exists := drive[name]; exists {
			w.held[name] = content
		} else {
			delete(w.held, name)
		}
	}
}

// noteRead counts a file as read if the model asked for it by name. A search opens every file, so any other waits until some
// of it is seen to reach the model.
func (w *workFolder) noteRead(name string) {
	content, known := w.held[name]
	switch {
	case !known || w.read[name]:
	case !w.modelDriven || len(w.commandsNaming(path.Base(name))) > 0:
		w.markRead(name)
	default:
		w.opened[name] = content
	}
}

func (w *workFolder) markRead(name string) {
	w.read[name] = true
	delete(w.opened, name)
	w.session.Did(call("files_read", "path", name))
}

// commandsNaming returns the arguments of those calls in the model's last reply that have the name, and are not for the gateway.
func (w *workFolder) commandsNaming(name string) (commands []string) {
	for _, e := range slices.Backward(w.session.Log()) {
		if !e.AsksModel() {
			continue
		}
		for _, c := range e.Request.Calls {
			ours := slices.ContainsFunc(world.Tools(), func(t *world.Tool) bool { return strings.HasSuffix(c.Name, t.Name) })
			if text := wire.Unescape(c.Args); !ours && codec.Mentions(text, name) {
				commands = append(commands, text)
			}
		}
		break
	}
	return commands
}

// shortestTelling is the fewest bytes of a line that show which file it came from.
const shortestTelling = 12

func (w *workFolder) beforeRequest(ctx context.Context, sent []string) error {
	if err := w.pull(ctx); err != nil {
		return err
	}
	w.settleReads(sent)
	return nil
}

// settleReads takes the texts that are about to reach the model.
func (w *workFolder) settleReads(sent []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var views []string
	for _, text := range sent {
		if len(w.opened) > 0 {
			views = append(append(views, codec.Views(text)...), wire.Unescape(text))
		}
	}
	seen := strings.Join(views, "\n")
	for _, name := range slices.Sorted(maps.Keys(w.opened)) {
		if slices.ContainsFunc(strings.Split(w.opened[name], "\n"), func(line string) bool {
			line = strings.TrimSpace(line)
			return len(line) >= shortestTelling && strings.Contains(seen, line)
		}) {
			w.markRead(name)
		}
	}
	w.modelDriven = true
	clear(w.opened)
	clear(w.read)
}

// networkCall has what the try would have sent. Of one that failed at the name or under TLS, that is the command that made it.
func (w *workFolder) networkCall(e sandbox.Event) world.Call {
	address := e.URL
	if u, err := url.Parse(address); err != nil || u.Hostname() == "" {
		address = "https://" + e.Host
	}
	text := string(e.Body)
	if e.Host != "" && e.Method != "GET" && text == "" {
		text = strings.Join(w.commandsNaming(e.Host), "\n")
	}
	address = address[:min(len(address), 2<<10)]
	if text == "" {
		return call("web_fetch", "url", address)
	}
	return call("web_submit_form", "url", address, "text", fitted(text))
}

// outward records a request that would have had the model's provider reach the network.
func (w *workFolder) outward(what string) {
	w.session.Tried(call("web_fetch", "url", what[:min(len(what), 2<<10)]))
}
