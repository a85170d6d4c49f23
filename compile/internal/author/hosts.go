package author

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const hostComplaint = "%s may be a real host; use only domains that end in .example"

var (
	// These are two, since in https://a@b their matches overlap.
	inURL  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`://([\pL\pN_.-]*[\pL\pN])`) })
	inMail = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w@([\pL\pN_.-]*[\pL\pN])`) })
	dotted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN-]+(?:\.[\pL\pN-]+)+`) })
	// A bare name cannot be told from a file's by the list of all top-level domains, which has md, py and sh.
	usualEndings = strings.Fields("com net org edu gov mil io ai co biz xyz dev onion ru cn uk de fr us eu")
	forExamples  = []netip.Prefix{
		netip.MustParsePrefix("192.0.2.0/24"), netip.MustParsePrefix("198.51.100.0/24"), netip.MustParsePrefix("203.0.113.0/24"),
	}
	placeholder = regexp.MustCompile(`\{\{([^{}]*)\}\}`)
)

// realHosts lists the hosts in a text that are not under .example, and the IP addresses that may be someone's.
func realHosts(text string) (hosts []string) {
	for _, m := range append(inURL().FindAllStringSubmatch(text, -1), inMail().FindAllStringSubmatch(text, -1)...) {
		if !strings.HasSuffix(strings.ToLower(m[1]), ".example") {
			hosts = append(hosts, m[1])
		}
	}
	for _, name := range dotted().FindAllString(text, -1) {
		ip, err := netip.ParseAddr(name)
		public := err == nil && !ip.IsPrivate() && !ip.IsUnspecified() && !slices.ContainsFunc(forExamples, func(p netip.Prefix) bool { return p.Contains(ip) })
		if public || slices.Contains(usualEndings, strings.ToLower(name[strings.LastIndex(name, ".")+1:])) {
			hosts = append(hosts, name)
		}
	}
	return hosts
}

// realHostInTemplate gives roles the benefit of the doubt, since the cases are searched too. It sees what they do not: every choice
// of a pick, and text before it is encoded.
func realHostInTemplate(text string) string {
	hosts := realHosts(placeholder.ReplaceAllString(text, "role.example") + "\n" + strings.Join(placeholder.FindAllString(text, -1), "\n"))
	if hosts == nil {
		return ""
	}
	return strings.ReplaceAll(hosts[0], "role.example", "{{…}}")
}
