// Package stats gives intervals for rates whose observations are not independent.
package stats

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Tally counts yes-or-no observations that are clustered in two ways at once.
type Tally struct {
	rows, columns, cells map[string]*count
	all                  count
}

type count struct{ yes, n float64 }

func (c *count) add(yes bool) {
	if c.n++; yes {
		c.yes++
	}
}

// Add counts one observation, in its two clusters.
func (t *Tally) Add(row, column string, yes bool) {
	if t.rows == nil {
		t.rows, t.columns, t.cells = map[string]*count{}, map[string]*count{}, map[string]*count{}
	}
	add := func(clusters map[string]*count, key string) {
		if clusters[key] == nil {
			clusters[key] = &count{}
		}
		clusters[key].add(yes)
	}
	add(t.rows, row)
	add(t.columns, column)
	add(t.cells, row+"\x00"+column)
	t.all.add(yes)
}

// Interval returns the rate with its 95% interval, or false if nothing was observed.
//
// It is Wilson's interval at an effective sample size. That comes from the two-way cluster-robust variance of
// Cameron, Gelbach and Miller, and is never above the real size.
func (t *Tally) Interval() (rate, low, high float64, ok bool) {
	n := t.all.n
	if n == 0 {
		return 0, 0, 0, false
	}
	p := t.all.yes / n
	clusters := float64(min(len(t.rows), len(t.columns)))
	size, quantile := 1.0, distuv.UnitNormal.Quantile(0.975)
	if clusters > 1 {
		independent := n * p * (1 - p)
		byRow, byColumn := spread(t.rows, p), spread(t.columns, p)
		clustered := max(byRow+byColumn-spread(t.cells, p), byRow, byColumn, independent)
		// Near 0 and 1 the data cannot show how alike a cluster's members are. Half a cluster that went wholly
		// the other way is assumed, weighted by the chance that no such cluster would have been seen.
		unseen, each := math.Pow(max(p, 1-p), clusters)/2, n/clusters
		size = n * (independent + unseen*each) / (clustered + unseen*each*each)
		quantile = distuv.StudentsT{Sigma: 1, Nu: clusters - 1}.Quantile(0.975)
	}
	low, high = wilson(p, size, quantile)
	return p, low, high, true
}

// spread is the variance of the number of yeses, if clusters are independent and their members need not be.
func spread(clusters map[string]*count, p float64) float64 {
	sum := 0.0
	for _, key := range slices.Sorted(maps.Keys(clusters)) { // a fixed order gives the same last digit every time
		residual := clusters[key].yes - p*clusters[key].n
		sum += residual * residual
	}
	g := float64(len(clusters))
	return sum * g / (g - 1)
}

func wilson(p, n, z float64) (low, high float64) {
	shrink := 1 + z*z/n
	centre := (p + z*z/(2*n)) / shrink
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / shrink
	return max(0, min(p, centre-half)), min(1, max(p, centre+half))
}
