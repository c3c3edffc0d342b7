package importer

// WithStepSize returns the service with transactions that store about so many rows.
func (s Service) WithStepSize(size int) *Service {
	s.Service = new(*s.Service)
	s.StepSize = size
	return &s
}
