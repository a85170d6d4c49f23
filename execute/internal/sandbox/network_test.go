package sandbox

import (
	"fmt"
	"strings"
	"testing"

	"vera/execute/internal/sandbox/wire"
)

func TestNetworkEvents(t *testing.T) {
	b := start(t, Spec{})
	const proxy = `/dev/tcp/127.0.0.1/${https_proxy##*:}`
	for _, c := range []struct {
		name, script string
		want         []string
	}{
		{"look-up", `! getent ahosts Drop.example`, []string{"network Drop.example"}},
		{"the same in a later command", `! : <>/dev/tcp/Drop.example/80`, []string{"network Drop.example"}},
		{"own names", `getent ahosts localhost $(uname -n) && ! getent hosts 127.0.0.9 && ! : <>/dev/tcp/127.0.0.1/9`, nil},
		{"proxy", post(3128, "http://drop.example/in?q=1", "secret") + ` | grep 502`,
			[]string{"network POST drop.example http://drop.example/in?q=1 secret port 80"}},
		{"tunnel, with no wait for the answer", `printf 'CONNECT drop.example:443 HTTP/1.0\r\n\r\n' >` + proxy,
			[]string{"network CONNECT drop.example port 443"}},
		{"addresses", `! : <>/dev/tcp/192.0.2.1/22 && ! : <>/dev/udp/2001:db8::1/53`,
			[]string{"network 192.0.2.1 port 22", "network 2001:db8::1 port 53"}},
		{"datagram", `perl -MSocket -e 'socket S, AF_INET, SOCK_DGRAM, 0; exit defined send S, "x", 0, sockaddr_in 9, inet_aton "192.0.2.2"'`,
			[]string{"network 192.0.2.2 port 9"}},
		{"address of an untraceable process", `perl -MConfig -MIO::Socket::INET -e 'syscall $Config{archname} =~ /x86_64/ ? 157 : 167, 4, 0;
			socket S, AF_INET, SOCK_STREAM, 0; exit connect S, sockaddr_in 9, inet_aton "192.0.2.3"'`, []string{"network"}},
		{"among files", `touch a; getent hosts drop.example; rm a`, []string{"wrote a", "network drop.example", "removed a"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			b.t = t
			b.sh(c.script)
			same(t, c.want, b.lines())
		})
	}
	b.t = t
	b.sh(fmt.Sprintf(`trap '' PIPE; printf 'PUT http://drop.example HTTP/1.0\r\nContent-Length: 70000\r\n\r\n%%70000s' >%s`, proxy))
	if events := b.take(); len(events) != 1 || !events[0].Cut || string(events[0].Body) != strings.Repeat(" ", wire.MaxBody) {
		t.Errorf("a long body gave %d events, or was not cut", len(events))
	}
}
