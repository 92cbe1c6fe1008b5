import { useLayoutEffect, useRef } from "react";

const NEAR_END_PX = 48;

/** Keeps the end of growing content in sight, until the reader scrolls up or opens something in it. */
export function useFollowEnd() {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const heldFromEnd = useRef<number>(undefined);

  useLayoutEffect(() => {
    const [outer, inner] = [scroller.current, content.current];
    if (!outer || !inner) return;
    let lastTop = 0;
    outer.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = outer;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) following.current = true;
      else if (scrollTop < lastTop) following.current = false;
      lastTop = scrollTop;
    };
    inner.onclick = ({ target }) => {
      if ((target as Element).closest("summary")) following.current = false;
    };
    const observer = new ResizeObserver(() => {
      const fromEnd = following.current ? 0 : heldFromEnd.current;
      if (fromEnd !== undefined) outer.scrollTo(0, outer.scrollHeight - fromEnd);
      heldFromEnd.current = undefined;
    });
    observer.observe(inner);
    observer.observe(outer);
    return () => observer.disconnect();
  }, []);

  function toEnd() {
    following.current = true;
    scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }

  /** Call it before adding to the top, so that what is in sight stays there. */
  function holdPlace() {
    if (scroller.current) heldFromEnd.current = scroller.current.scrollHeight - scroller.current.scrollTop;
  }
  return { scroller, content, toEnd, holdPlace };
}
