import type { HTMLAttributes, Ref } from "preact";

type Props = Omit<HTMLAttributes<HTMLElement>, "role"> & { label: string; element?: Ref<HTMLElement> };

/** An area that scrolls, and that the keyboard can reach to scroll it. */
export function Scroller({ label, element, ...rest }: Props) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls with the keyboard only what can take the focus.
  return <section {...rest} ref={element} class={`scroller ${rest.class ?? ""}`} aria-label={label} tabIndex={0} />;
}

/** Brings what matches `selector` into view by scrolling `area` alone: the page itself stays still. */
export function reveal(area: Element | null | undefined, selector: string) {
  const target = area?.querySelector(selector)?.getBoundingClientRect();
  if (!area || !target) return;
  const { left, top } = area.getBoundingClientRect();
  const shift = (start: number, size: number, room: number) =>
    start >= 0 && start + size <= room ? 0 : start - Math.max(0, (room - size) / 2);
  area.scrollBy(
    shift(target.left - left, target.width, area.clientWidth),
    shift(target.top - top, target.height, area.clientHeight),
  );
}
