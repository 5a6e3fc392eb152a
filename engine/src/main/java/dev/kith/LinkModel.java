package dev.kith;

import dev.kith.api.LinkModelInfo;
import dev.kith.links.LinkNetworks;

/** A model of missing ties. It holds no ids, applies to any graph, and is immutable. */
public final class LinkModel implements SavedModel {
  final LinkNetworks networks;

  LinkModel(LinkNetworks networks) {
    this.networks = networks;
  }

  public LinkModelInfo info() {
    return networks.info();
  }
}
