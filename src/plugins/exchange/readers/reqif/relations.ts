import type { Finding } from '../../../../core/findings/finding.js';
import type { XmlElement } from '../../input/xml.js';
import { type Item, type Place, propertiesOf, propertyFor } from '../../model.js';
import { raised } from '../../rules.js';
import { asProperty, type Definitions, referenceIn } from './values.js';

/** Adds the relation to the item that it starts at. False if there is none. */
export function addRelation(
  relation: XmlElement,
  items: Map<string, Item>,
  definitions: Definitions,
  place: Place,
  findings: Finding[],
): boolean {
  const [source, target] = [referenceIn(relation, 'SOURCE'), referenceIn(relation, 'TARGET')];
  const [item, type] = [items.get(source), definitions.typeOf(relation)];
  if (!item) {
    const message = `left out the relation \`${type}\` from \`${source}\` to \`${target}\`, which starts at no object of the file`;
    findings.push(raised('not-carried-over', place, message));
    return false;
  }
  const isOwn = item.exported !== undefined && /^[a-z]\S*$/.test(type);
  const property = isOwn ? type : propertyFor(type);
  item.links.push({ property, target });
  const values = definitions.valuesOf(relation).map((value) => [value.name, asProperty(value)] as const);
  if (type === property && values.length === 0) return true;
  const { 'LONG-NAME': name, DESC: description } = relation.attributes;
  const record = propertiesOf([...Object.entries({ type, target, name, description }), ...values]);
  item.properties.relations = [item.properties.relations ?? [], record].flat();
  return true;
}
