package crash

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"vera/internal/testenv"
)

// In half of the trials the disk has too little room from the start. In the others another program takes all of it at a random moment.
func TestFullDisk(t *testing.T) {
	if !inOwnMounts(t) {
		return
	}
	var sum tally
	var sudden, faults atomic.Int64
	sample(t, stages, among(files, learnByModel, compile, execute), func(t *testing.T, s stage, random *rand.Rand) {
		for range 100 {
			d := mount(t)
			tr, atOnce := newTrial(t, s, string(d)), random.IntN(2) == 0
			p := tr.starve(d, atOnce, random)
			switch code := p.wait(); {
			case code == 0: // there was room enough, or the command was done with the disk
				tr.whole = append(tr.whole, p)
				tr.finish(&tally{})
				d.unmount(t)
				continue
			case atOnce && p.says("SIGBUS"): // the room went between the store's look at it and its write
				faults.Add(1)
			case code != 1 || !p.says("no space left on device") || !p.says("hint: free"):
				t.Errorf("the cause or the cure is not named: %v", p)
			}
			if tr.cut = append(tr.cut, p); atOnce {
				sudden.Add(1)
			}
			tr.finish(&sum)
			d.unmount(t)
			return
		}
		t.Fatal("the disk was never too full")
	})
	t.Logf("seed %d: %d commands met a full disk, %d of them suddenly, and %d ended with SIGBUS; %d of %d requests to the scripted models were repeats",
		*seed, sum.disturbed.Load(), sudden.Load(), faults.Load(), sum.repeated.Load(), sum.requests.Load())
}

// starve runs the command on a disk that fills up, and then frees the disk.
func (t *trial) starve(d tmpfs, atOnce bool, random *rand.Rand) *process {
	defer func() { must(t.T, d.resize(ample)) }()
	if atOnce {
		return disturb(t.T, t.dir, t.command, t.want, random, func(*process) { d.leave(t.T, 0) })
	}
	// Commands need from a page to a few megabytes, and those that write to the store want its reserve on top.
	free := random.Int64N(4096 << random.IntN(11))
	if random.IntN(2) == 0 {
		free += 16 << 20
	}
	d.leave(t.T, free)
	p := start(t.T, t.dir, t.command)
	p.wait()
	return p
}

// tmpfs is a disk whose size can be changed in one step.
type tmpfs string

const ample = 1 << 30

func mount(t *testing.T) tmpfs {
	d := tmpfs(t.TempDir())
	must(t, syscall.Mount("vera", string(d), "tmpfs", 0, fmt.Sprint("size=", ample)))
	t.Cleanup(func() { _ = syscall.Unmount(string(d), syscall.MNT_DETACH) }) // only a failed trial leaves it mounted
	return d
}

func (d tmpfs) unmount(t *testing.T) { must(t, syscall.Unmount(string(d), syscall.MNT_DETACH)) }

func (d tmpfs) resize(bytes int64) error {
	return syscall.Mount("vera", string(d), "tmpfs", syscall.MS_REMOUNT, fmt.Sprint("size=", bytes))
}

func (d tmpfs) leave(t *testing.T, free int64) {
	for {
		var s syscall.Statfs_t
		must(t, syscall.Statfs(string(d), &s))
		// The system refuses a size below what is in use, which may have grown since.
		if err := d.resize(int64(s.Blocks-s.Bfree)*s.Bsize + free); err != syscall.EINVAL { //nolint:errorlint // a bare errno
			must(t, err)
			return
		}
	}
}

var ownMounts = flag.Bool("own-mounts", false, "this process has a mount namespace to itself")

// inOwnMounts reports whether the test may mount. If not, it has run the test in a child that may.
func inOwnMounts(t *testing.T) bool {
	if *ownMounts {
		return true
	}
	dependOnSources(t)
	only := "^" + t.Name() + "$"
	if _, below, narrowed := strings.Cut(flag.Lookup("test.run").Value.String(), "/"); narrowed {
		only += "/" + below
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", only, "-test.v", "-test.parallel", flag.Lookup("test.parallel").Value.String(),
		"-own-mounts", "-vera", *program, fmt.Sprint("-rounds=", *rounds), fmt.Sprint("-seed=", *seed))
	child.SysProcAttr = testenv.OwnMounts(t)
	out, err := child.CombinedOutput()
	summary := regexp.MustCompile(`seed \d+: .*`).Find(out)
	if err != nil || summary == nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Logf("%s", summary)
	return false
}
