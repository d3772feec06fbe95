<#-- A line for each library, which Licences.java reads: jar, coordinates, home page, authors, licences. -->
<#list dependencyMap as entry>
<#assign p = entry.getKey()>
<#assign names = [(p.organization.name)!""] + p.developers?map(d -> d.name!"")>
<#assign authors = names?filter(name -> name?has_content)?join(", ", "its contributors")>
${([p.artifactId + "-" + p.version, p.groupId + ":" + p.artifactId + ":" + p.version, p.url!"", authors] + entry.getValue())?join("\t")}
</#list>
