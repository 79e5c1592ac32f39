//go:build !windows

package server

import "syscall"

func childAttributes() *syscall.SysProcAttr { return nil }
