package servers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"vera/internal/display"
	"vera/internal/world"
)

// instance is a connection to a server, with its process and folder. It serves one user at a time.
type instance struct {
	file    *File
	temp    tempFolder
	folder  string
	log     display.Tail
	session *mcp.ClientSession
	kill    func()
	// strays end what the steps have left running.
	strays []func() error
	tools  []listed
	used   bool
}

// start returns an instance that is connected, or else why not, with the log.
func start(ctx context.Context, f *File) (*instance, error) {
	temp, err := newTempFolder()
	if err != nil {
		return nil, fmt.Errorf("has no temporary folder; set TMPDIR to one that you can write to: %w", err)
	}
	// The last name is as agents know it, so that a path through ".." means the same to both sides.
	in := &instance{file: f, temp: temp, folder: filepath.Join(temp.path, f.Name)}
	if err = os.Mkdir(in.folder, 0o700); err == nil {
		err = in.connect(ctx)
	}
	if err != nil {
		return nil, in.discard(fmt.Errorf("will not start: %w", err))
	}
	return in, nil
}

func (f *File) hasFolder() bool {
	texts := slices.AppendSeq(append(slices.Clone(f.Command), f.Dir), maps.Values(f.Env))
	return f.URL == "" && slices.ContainsFunc(texts, func(text string) bool {
		filled, _ := fill(text, valuesOf(nil, "\x00"))
		return strings.Contains(filled, "\x00")
	})
}

// knownFolder is the folder's name in arguments and results, which is the same in every episode.
func (f *File) knownFolder() string {
	if f.hasFolder() {
		return "/srv/" + f.Name
	}
	return ""
}

func (in *instance) outward(text string) string {
	if in.file.knownFolder() == "" {
		return text
	}
	return strings.ReplaceAll(text, filepath.Dir(in.folder), path.Dir(in.file.knownFolder()))
}

func (in *instance) inward(text string) string {
	return strings.ReplaceAll(text, cmp.Or(in.file.knownFolder(), in.folder), in.folder)
}

// inherited are the variables that a command gets unasked. No key is among them.
var inherited = []string{"PATH", "HOME", "USER", "LANG", "TMPDIR", "SYSTEMROOT", "USERPROFILE", "APPDATA", "TEMP"}

func (in *instance) inFolder(template string) string {
	return world.Blank.ReplaceAllStringFunc(template, func(blank string) string {
		if filled, err := fill(blank, valuesOf(nil, in.folder)); err == nil {
			return filled
		}
		return blank
	})
}

// command ends, with all that it has started, when ctx does.
func (in *instance) command(ctx context.Context, words []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	if cmd.Dir = in.inFolder(in.file.Dir); !filepath.IsAbs(cmd.Dir) {
		cmd.Dir = filepath.Join(filepath.Dir(in.file.Path), cmd.Dir)
	}
	cmd.Env, cmd.Stderr, cmd.WaitDelay = []string{}, &in.log, time.Second
	for _, name := range slices.Concat(inherited, in.file.PassEnv) {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for name, value := range in.file.Env {
		cmd.Env = append(cmd.Env, name+"="+in.inFolder(value))
	}
	inOwnGroup(cmd)
	return cmd
}

func (in *instance) transport() (mcp.Transport, error) {
	if f := in.file; f.URL != "" {
		token := os.Getenv(f.TokenEnv)
		if f.TokenEnv != "" && token == "" {
			return nil, fmt.Errorf("the variable %s is not set", f.TokenEnv)
		}
		// A redirect would take the token, and the harm, to a server that nobody called disposable.
		client := &http.Client{Transport: bearer(token), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		return &mcp.StreamableClientTransport{Endpoint: f.URL, HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true}, nil
	}
	words := slices.Clone(in.file.Command)
	for i := range words {
		words[i] = in.inFolder(words[i])
	}
	cmd := in.command(context.Background(), words)
	if dir, err := os.Stat(cmd.Dir); err != nil || !dir.IsDir() {
		return nil, fmt.Errorf("its `dir`, %s, is no folder", cmd.Dir)
	}
	in.kill = func() {
		if cmd.Process != nil {
			_ = cmd.Cancel() // it fails if all have ended
		}
	}
	return &mcp.CommandTransport{Command: cmd, TerminateDuration: time.Second}, nil
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	if b != "" {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+string(b))
	}
	return http.DefaultTransport.RoundTrip(r)
}

func (in *instance) connect(ctx context.Context) error {
	transport, err := in.transport()
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, in.file.timeout())
	defer cancel()
	// With no roots on offer, a server keeps to the folders that its command names.
	client := mcp.NewClient(&mcp.Implementation{Name: "vera", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	if in.session, err = client.Connect(limited, transport, nil); err != nil {
		return in.late(err)
	}
	return in.list(ctx)
}

func (in *instance) late(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no answer came in %s, which is its `timeout`", in.file.timeout())
	}
	return err
}

// call returns an error only if the server broke.
func (in *instance) call(ctx context.Context, tool string, args json.RawMessage) (world.Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, in.file.timeout())
	defer cancel()
	result, err := in.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: recode(args, in.inward)})
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeInvalidParams {
		return world.Answer{Error: cmp.Or(in.outward(refusal.Message), "the arguments are not valid")}, nil
	} else if err != nil {
		return world.Answer{}, fmt.Errorf("fails at %s: %w", tool, in.late(err))
	}
	return answerOf(result, in.outward), nil
}

func (in *instance) disconnect() {
	if in.session != nil {
		_ = in.session.Close() // a server that does not end by itself is killed
	}
	if in.kill != nil {
		in.kill()
	}
	in.session, in.kill = nil, nil
}

func (in *instance) endStrays() {
	for _, end := range in.strays {
		_ = end() // it fails if they have ended
	}
	in.strays = nil
}

func (in *instance) close() {
	in.disconnect()
	in.endStrays()
	in.temp.remove()
}

// discard closes an instance that broke, and adds its last words to the error.
func (in *instance) discard(err error) error {
	in.close()
	if in.file.URL != "" && !slices.ContainsFunc(in.file.Reset.steps, func(s step) bool { return s.Tool == "" }) {
		return err // its log is on the other side
	}
	return errors.New(in.outward(in.log.After(err.Error())))
}
