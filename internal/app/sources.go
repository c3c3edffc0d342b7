package app

// SourceSettings say where events come from, besides the API.
type SourceSettings struct{}
