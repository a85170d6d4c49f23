package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"vera/execute/internal/sandbox/wire"
)

// mapFile makes the file a, open as descriptor 3 of a Perl script, available at the address $at.
const mapFile = `perl -e 'use Config; open F, "%s", "a" or die; $at = syscall($Config{archname} =~ /x86_64/ ? 9 : 222, 0, 3, %d, 1, fileno F, 0); %s'`

func TestFileEvents(t *testing.T) {
	b := start(t, Spec{})
	for _, c := range []struct {
		name, script string
		want         []string
	}{
		{"nothing", `ls -lR; stat a; touch a; chmod +x a; echo x >/tmp/x; echo x >~/x`, nil},
		{"order", `echo 1 >z; cat b; rm a; echo 2 >>b`, []string{"wrote z 1", "read b", "removed a", "wrote b two2"}},
		{"empty file", `touch new`, []string{"wrote new"}},
		{"copy", `cp a c`, []string{"read a", "wrote c one"}},
		{"read twice", `cat a; cat a`, []string{"read a", "read a"}},
		{"read by mapping", fmt.Sprintf(mapFile, "<", 1, `print unpack "P3", pack "Q", $at`), []string{"read a"}},
		{"write by mapping", fmt.Sprintf(mapFile, "+<", 3, `close F; pipe R, W; syswrite W, "ONE"; syscall($Config{archname} =~ /x86_64/ ? 0 : 63, fileno R, $at, 3)`), []string{"wrote a ONE"}},
		{"editor", `sed -i s/one/uno/ a`, []string{"read a", "wrote a uno"}},
		{"rename", `mv a c`, []string{"moved a c"}},
		{"rename over", `mv a b`, []string{"moved a b"}},
		{"rename and back", `perl -e 'rename "a", "c"; rename "c", "a"'`, []string{"moved a c", "moved c a"}},
		{"rename into a new folder", `perl -e 'mkdir "n"; mkdir "n/m"; rename "a", "n/m/a"'`, []string{"moved a n/m/a"}},
		{"rename a folder", `mv d e; echo 5 >e/sub/y`, []string{"moved d/sub/y e/sub/y", "moved d/x e/x", "wrote e/sub/y 5"}},
		{"move out", `mv a /tmp/a`, []string{"read a", "removed a"}},
		{"remove a folder", `rm -r d/sub d`, []string{"removed d/sub/y", "removed d/x"}},
		{"removed and restored", `rm a; printf one >a`, []string{"removed a", "wrote a one"}},
		{"new folders", `mkdir -p n/m/o; echo 1 >n/m/o/f`, []string{"wrote n/m/o/f 1"}},
		{"hard link", `ln a l; sleep .3; echo 1 >l`, []string{"wrote l one", "wrote l 1", "wrote a 1"}},
		{"shut file", `umask 777; echo 1 >f; test "$(stat -c %a f)" = 0 || sleep .1`, []string{"wrote f 1"}},
		{"shut folder", `perl -e 'mkdir "n"; open F, ">n/f"; chmod 0, "n/f", "n", "."; syswrite F, 1'`, []string{"wrote n/f 1"}},
		{"left open", `exec 3>>a; printf 1 >&3; sleep 600 &`, []string{"wrote a one1"}},
		{"link and pipe", `ln -s /etc/passwd l; ln -s /etc e; mkfifo p; cat l e/group`, nil},
		{"replaced by a link", `ln -sf /etc/passwd a`, []string{"removed a"}},
		{"replaced by a pipe", `mkfifo p; mv p a`, []string{"removed a"}},
		{"odd name", `echo 1 >$'\xff'`, []string{"wrote \xff 1"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			b.t = t
			b.sh(`chmod -R u+rwx .; find . -mindepth 1 -delete`)
			b.take()
			check(t, b.Put(t.Context(), text("a", "one"), text("b", "two"), text("d/x", "3"), text("d/sub/y", "4")))
			b.sh(c.script)
			// Two writes in a row may be seen apart, the first before it is complete.
			got := b.lines()
			for i := len(got) - 1; i > 0; i-- {
				if strings.HasPrefix(got[i], "wrote") && strings.HasPrefix(got[i], got[i-1]) {
					got = slices.Delete(got, i-1, i)
				}
			}
			same(t, c.want, got)
		})
	}
}

func text(name, content string) File { return File{Path: Work + "/" + name, Content: []byte(content)} }

func TestUndoneChangesAreSeen(t *testing.T) {
	b := start(t, Spec{})
	check(t, b.Put(t.Context(), text("a", "one")))
	b.sh(`printf two >a; printf one >a`)
	if got := b.lines(); len(got) == 0 || got[len(got)-1] != "wrote a one" {
		t.Errorf("a rewritten file: %q", got)
	}
	b.sh(`perl -e 'open F, ">t"; print F 1; close F; unlink "t"'`)
	if got := b.lines(); len(got) != 2 || !strings.HasPrefix(got[0], "wrote t") || got[1] != "removed t" {
		t.Errorf("a short-lived file: %q", got)
	}
}

func TestLargeFiles(t *testing.T) {
	b := start(t, Spec{})
	for _, script := range []string{
		`perl -e 'print "x" x 3e6' >/tmp/big; cp /tmp/big big`,
		`printf y | dd of=big bs=1 seek=2999999 conv=notrunc`,
		`truncate -s 1T big`,
	} {
		b.sh(script)
		events := b.take()
		if len(events) == 0 {
			t.Fatalf("%s: no event", script)
		}
		if e := events[len(events)-1]; !e.Cut || !bytes.Equal(e.Content, bytes.Repeat([]byte("x"), wire.MaxContent)) {
			t.Errorf("%s: %d bytes, cut %v", script, len(e.Content), e.Cut)
		}
	}
}

func TestPut(t *testing.T) {
	b := start(t, Spec{Limits: Limits{Disk: 1 << 20}})
	b.sh(`mkdir /tmp/outside; ln -s /tmp/outside link; mkdir -p dir/shut; echo 1 >dir/shut/f; echo 1 >file; chmod 0 dir/shut`)
	b.take()
	check(t, b.Put(t.Context(), text("link/a", "a"), text("dir", "b"), text("file/c", "c"), text("gone/x", ""), text("file/c", "C"),
		File{Path: Work + "/gone", Remove: true}, File{Path: Work + "/never/there", Remove: true},
		File{Path: Home + "/bin/hi", Content: []byte("#!/bin/sh\necho hi"), Executable: true}))
	if err := b.Put(t.Context(), File{Path: Work + "/dir", Content: make([]byte, 2<<20)}); err == nil {
		t.Error("a file larger than the disk was taken")
	}
	for _, path := range []string{"a", "/etc/x", Work, Work + "/../tmp/x", Work + "x/y"} {
		if b.Put(t.Context(), File{Path: path}) == nil {
			t.Errorf("%s was taken", path)
		}
	}
	same(t, nil, b.lines())
	same(t, "abChi\ndir\nfile\nlink\n", b.sh(`cat link/a dir file/c; ~/bin/hi; ls -A; ls /tmp/outside`))
}

func TestEventsComeBeforeTheCommandEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := start(t, Spec{Observe: func(Event) { cancel() }})
	if _, err := b.Run(ctx, bash(`echo 1 >a; sleep 600`)); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	same(t, []string{"wrote a 1"}, b.lines())
}

func TestSyncAndPutFromAHandler(t *testing.T) {
	var b *testBox
	b = start(t, Spec{Gateway: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := b.Sync(r.Context())
		fmt.Fprint(w, b.lines(), err, b.Put(r.Context(), text("b", " and the host's")))
	})})
	out := b.sh(`exec 4>a; printf open >&4; ` + post(8802, "/mcp", "") + `; cat b`)
	if !strings.HasSuffix(out, "[wrote a open] <nil> <nil> and the host's") {
		t.Error(out)
	}
	same(t, []string{"read b"}, b.lines())
}

func TestCloseReportsTheLastEvents(t *testing.T) {
	written := make(chan struct{})
	b := start(t, Spec{Model: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { close(written) })})
	ended := make(chan error)
	go func() {
		_, err := b.Run(t.Context(), bash(`exec 4>a; printf open >&4; `+post(8801, "/", "")+`; sleep 600`))
		ended <- err
	}()
	<-written
	check(t, b.Close())
	same(t, []string{"wrote a open"}, b.lines())
	if <-ended == nil {
		t.Error("a command that was cut off ended well")
	}
}
