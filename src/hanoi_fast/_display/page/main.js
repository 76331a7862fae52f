// Opens the page at the place in its link.

addEventListener("hashchange", followLink);
addEventListener("resize", releaseCaption);

byId("size").hidden = !scene.mostChosenDisks;
followLink();
