// Package compat holds the tests of the two promises to users: the public interface is only ever
// added to or deprecated, and stored data opens in every later release. Each folder of testdata is
// what `make freeze` recorded of one release.
package compat
