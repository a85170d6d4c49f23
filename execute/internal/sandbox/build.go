package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/docker/docker/api/types/build"
	"github.com/docker/docker/api/types/image"

	"vera/execute/internal/sandbox/wire"
	"vera/internal/problem"
)

// Build describes an image: Base, the relay and the agent's account, then Copy and Run.
type Build struct {
	Tag, Base string
	// Relay is a relay's binary. Without it one is compiled, by the host's go.
	Relay string
	// Copy maps folders of the host to folders in the image, where root owns them and all can read them.
	Copy map[string]string
	// Run has steps that root runs, with no network.
	Run    [][]string
	Labels map[string]string
	Log    io.Writer
}

// Build makes an image. It pulls Base only if the engine lacks it.
func (e *Engine) Build(ctx context.Context, b Build) (Image, error) {
	b.Log = cmp.Or(b.Log, io.Discard)
	base, err := e.base(ctx, b.Base, b.Log)
	if err != nil {
		return Image{}, err
	}
	if _, err := tmpfs(base, 0); err != nil {
		return Image{}, err
	}
	recipe, err := b.dockerfile(base.ID)
	if err != nil {
		return Image{}, err
	}
	if b.Relay == "" {
		dir, err := os.MkdirTemp("", "vera-relay-")
		if err != nil {
			return Image{}, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		fmt.Fprintf(b.Log, "Compiling the relay for linux/%s\n", e.info.Arch)
		if b.Relay, err = compileRelay(ctx, e.info.Arch, dir); err != nil {
			return Image{}, err
		}
	}
	if err := e.send(ctx, b, recipe); err != nil {
		return Image{}, problem.Failed("cannot build the image %s: %w", b.Tag, err)
	}
	built, found, err := e.Image(ctx, b.Tag)
	if err == nil && !found {
		err = fmt.Errorf("the image %s is gone after its build", b.Tag)
	}
	return built, err
}

func (e *Engine) base(ctx context.Context, name string, log io.Writer) (Image, error) {
	if base, found, err := e.Image(ctx, name); found || err != nil {
		return base, err
	}
	fmt.Fprintf(log, "Pulling %s\n", name)
	progress, err := e.docker.ImagePull(ctx, name, image.PullOptions{})
	if err == nil {
		err = follow(progress, log)
	}
	if err != nil {
		return Image{}, problem.Failed("cannot pull the base image %s: %w", name, err).
			Cure("fetch it with `docker pull`, or name a base image that the engine has")
	}
	base, _, err := e.Image(ctx, name)
	return base, err
}

func (e *Engine) send(ctx context.Context, b Build, recipe string) error {
	labels := map[string]string{}
	maps.Copy(labels, b.Labels)
	labels[protocolLabel] = wire.Protocol
	archive, into := io.Pipe()
	packed := make(chan error, 1)
	go func() {
		err := pack(into, b, recipe)
		into.CloseWithError(err)
		packed <- err
	}()
	response, err := e.docker.ImageBuild(ctx, archive, build.ImageBuildOptions{
		Version: build.BuilderV1, Tags: []string{b.Tag}, Labels: labels, NetworkMode: "none", Remove: true, ForceRemove: true,
	})
	if err == nil {
		err = follow(response.Body, b.Log)
	}
	_ = archive.Close()
	if failure := <-packed; failure != nil && !errors.Is(failure, io.ErrClosedPipe) {
		return failure
	}
	return err
}

func (b Build) folders() []string { return slices.Sorted(maps.Keys(b.Copy)) }

func (b Build) dockerfile(base string) (string, error) {
	list := func(words ...string) []byte {
		text, _ := json.Marshal(words) // strings always encode
		return text
	}
	// COPY expands variables and strips quotes; RUN with a list does not.
	literal := strings.NewReplacer(`\`, `\\`, `"`, `\"`, `'`, `\'`, `$`, `\$`)
	var text strings.Builder
	fmt.Fprintf(&text, "FROM %s\nUSER 0:0\nCOPY %s\nRUN %s\n", base, list("relay", Relay), list(Relay, "install", wire.Protocol))
	for i, folder := range b.folders() {
		to := b.Copy[folder]
		if !strings.HasPrefix(to, "/") || slices.ContainsFunc(writable, func(dir string) bool { return under(to+"/", dir) }) {
			return "", fmt.Errorf("cannot copy to %q: it must be absolute, and outside %s", to, strings.Join(writable, ", "))
		}
		fmt.Fprintf(&text, "COPY %s\n", list(fmt.Sprintf("%d/", i), literal.Replace(to)+"/"))
	}
	for _, step := range b.Run {
		fmt.Fprintf(&text, "RUN %s\n", list(step...))
	}
	return text.String(), nil
}

// follow copies the engine's progress to log. An error comes with the last output, which usually holds the reason.
func follow(progress io.ReadCloser, log io.Writer) error {
	defer func() { _ = progress.Close() }()
	var last string
	for messages := json.NewDecoder(progress); ; {
		var m struct{ Stream, Error string }
		if err := messages.Decode(&m); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if m.Error != "" {
			return errors.New(strings.TrimSpace(m.Error + "\n" + last))
		}
		fmt.Fprint(log, m.Stream)
		if last += m.Stream; strings.HasPrefix(m.Stream, "Step ") {
			last = m.Stream
		}
		last = last[max(0, len(last)-2000):]
	}
}
