import { Component, type ReactNode } from "react";

/** Keeps what cannot be drawn from taking the rest of the page with it. */
export class Boundary extends Component<{ fallback: ReactNode; children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
