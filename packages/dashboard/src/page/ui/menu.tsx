import * as Dropdown from "@radix-ui/react-dropdown-menu";
import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";

export interface MenuItem {
  title: string;
  detail?: string;
  icon?: LucideIcon;
  onSelect(): void;
}

interface MenuProps {
  /** The button that opens it. */
  children: ReactElement;
  items: MenuItem[];
  align?: "start" | "end";
}

export function Menu({ children, items, align = "end" }: MenuProps) {
  return (
    // A modal menu would add a style element, which the page's policy forbids.
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{children}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content className="menu" align={align} sideOffset={6} collisionPadding={8}>
          {items.map(({ title, detail, icon: Icon, onSelect }) => (
            <Dropdown.Item key={`${title} ${detail}`} className="menu-item" onSelect={onSelect}>
              {Icon && <Icon />}
              <span>
                {title}
                {detail && <small>{detail}</small>}
              </span>
            </Dropdown.Item>
          ))}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}
